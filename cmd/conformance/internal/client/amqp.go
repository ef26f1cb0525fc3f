package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/Azure/go-amqp"
)

// AMQP is the go-amqp client.
type AMQP struct{}

const prefetchCredit = 1000

type amqpConnection struct {
	socket  net.Conn
	conn    *amqp.Conn
	session *amqp.Session
}

func dialAMQP(ctx context.Context, address string) (c amqpConnection, err error) {
	if c.socket, err = new(net.Dialer).DialContext(ctx, "tcp", address); err != nil {
		return c, err
	}
	if c.conn, err = amqp.NewConn(ctx, c.socket, &amqp.ConnOptions{SASLType: amqp.SASLTypeAnonymous()}); err == nil {
		c.session, err = c.conn.NewSession(ctx, nil)
	}
	if err != nil {
		c.socket.Close()
	}
	return c, err
}

func (AMQP) Send(ctx context.Context, address, queue string, count int) error {
	c, err := dialAMQP(ctx, address)
	if err != nil {
		return err
	}
	defer c.conn.Close()
	sender, err := c.session.NewSender(ctx, queue, &amqp.SenderOptions{TargetCapabilities: []string{"queue"}})
	if err != nil {
		return err
	}
	for number := 1; number <= count; number++ {
		message := &amqp.Message{
			Header:                &amqp.MessageHeader{Durable: true, Priority: 4},
			ApplicationProperties: map[string]any{"number": int32(number)},
			Value:                 "event",
		}
		if err := sender.Send(ctx, message, nil); err != nil {
			return err
		}
	}
	return nil
}

func (AMQP) Consume(ctx context.Context, address, queue string, options Options) (Consumer, error) {
	c, err := dialAMQP(ctx, address)
	if err != nil {
		return nil, err
	}
	link := &amqp.ReceiverOptions{Credit: 1, SourceCapabilities: []string{"queue"}}
	if options.Prefetch {
		link.Credit = prefetchCredit
	}
	receiver, err := c.session.NewReceiver(ctx, queue, link)
	if err != nil {
		c.conn.Close()
		return nil, err
	}
	return &amqpConsumer{amqpConnection: c, receiver: receiver, outcome: options.Outcome}, nil
}

type amqpConsumer struct {
	amqpConnection
	receiver *amqp.Receiver
	outcome  string
	last     *amqp.Message
}

func (c *amqpConsumer) Receive(ctx context.Context, wait time.Duration) (*Delivery, error) {
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	message, err := c.receiver.Receive(patience, nil)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	number, ok := message.ApplicationProperties["number"].(int32)
	if !ok || message.Header == nil {
		return nil, fmt.Errorf("received a message that no experiment sent: %+v", message)
	}
	c.last = message
	// The header counts earlier failed deliveries, so it starts at 0.
	return &Delivery{Number: int(number), Attempt: int(message.Header.DeliveryCount) + 1}, nil
}

func (c *amqpConsumer) Ack(ctx context.Context) error { return c.receiver.AcceptMessage(ctx, c.last) }

func (c *amqpConsumer) Fail(ctx context.Context) error {
	switch c.outcome {
	case Released:
		return c.receiver.ReleaseMessage(ctx, c.last)
	case Rejected:
		return c.receiver.RejectMessage(ctx, c.last, nil)
	default:
		return c.receiver.ModifyMessage(ctx, c.last, &amqp.ModifyMessageOptions{DeliveryFailed: true})
	}
}

func (c *amqpConsumer) Close(ctx context.Context) error {
	return errors.Join(c.receiver.Close(ctx), c.session.Close(ctx), c.conn.Close())
}

func (c *amqpConsumer) Drop() error { return c.socket.Close() }
