package broker

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/Azure/go-amqp"
)

// management asks a broker about itself through its management address.
type management struct {
	oneAtATime sync.Mutex
	conn       *amqp.Conn
	requests   *amqp.Sender
	replies    *amqp.Receiver
}

func dialManagement(ctx context.Context, address string) (_ *management, err error) {
	conn, err := amqp.Dial(ctx, "amqp://"+address, &amqp.ConnOptions{SASLType: amqp.SASLTypeAnonymous()})
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			conn.Close()
		}
	}()
	session, err := conn.NewSession(ctx, nil)
	if err != nil {
		return nil, err
	}
	m := &management{conn: conn}
	if m.requests, err = session.NewSender(ctx, "activemq.management", nil); err != nil {
		return nil, err
	}
	if m.replies, err = session.NewReceiver(ctx, "", &amqp.ReceiverOptions{DynamicAddress: true}); err != nil {
		return nil, err
	}
	return m, nil
}

// ask calls a management operation that takes no arguments.
func ask[T any](ctx context.Context, b *Broker, resource, operation string) (result T, err error) {
	m := b.management
	m.oneAtATime.Lock()
	defer m.oneAtATime.Unlock()

	request := &amqp.Message{
		Properties:            &amqp.MessageProperties{ReplyTo: new(m.replies.Address())},
		ApplicationProperties: map[string]any{"_AMQ_ResourceName": resource, "_AMQ_OperationName": operation},
		Value:                 "[]",
	}
	if err := m.requests.Send(ctx, request, nil); err != nil {
		return result, err
	}
	reply, err := m.replies.Receive(ctx, nil)
	if err != nil {
		return result, err
	}
	var results []T
	body, _ := reply.Value.(string)
	if reply.ApplicationProperties["_AMQ_OperationSucceeded"] != true || json.Unmarshal([]byte(body), &results) != nil || len(results) != 1 {
		return result, fmt.Errorf("broker %s answered %s of %s with %v", b.Name, operation, resource, reply.Value)
	}
	return results[0], m.replies.AcceptMessage(ctx, reply)
}

// Version is the version that the running broker reports.
func (b *Broker) Version(ctx context.Context) (string, error) {
	return ask[string](ctx, b, "broker", "getVersion")
}

// Stored counts the messages of a queue, with those that consumers hold and those that wait for redelivery.
func (b *Broker) Stored(ctx context.Context, queue string) (int, error) {
	return ask[int](ctx, b, "queue."+queue, "getMessageCount")
}

// Held counts the messages of a queue that are with consumers and not acknowledged.
func (b *Broker) Held(ctx context.Context, queue string) (int, error) {
	return ask[int](ctx, b, "queue."+queue, "getDeliveringCount")
}

// Linked reports whether the broker has reached all its cluster peers and its mirror target.
func (b *Broker) Linked(ctx context.Context) (bool, error) {
	if len(b.Peers) > 0 {
		nodes, err := ask[map[string]string](ctx, b, "clusterconnection.cluster", "getNodes")
		if err != nil || len(nodes) < len(b.Peers) {
			return false, err
		}
	}
	if b.Mirror == nil {
		return true, nil
	}
	readers, err := ask[int](ctx, b, "queue."+BacklogQueue, "getConsumerCount")
	return readers > 0, err
}
