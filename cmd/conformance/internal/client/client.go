// Package client puts an AMQP client and a Core client behind one interface, so that an experiment runs with either.
package client

import (
	"context"
	"time"
)

// Client opens connections with one protocol.
type Client interface {
	// Send stores durable messages numbered from 1, and waits for the broker to confirm each.
	Send(ctx context.Context, address, queue string, count int) error
	// Consume opens a consumer on a connection of its own.
	Consume(ctx context.Context, address, queue string, options Options) (Consumer, error)
}

// Options say how a consumer behaves.
type Options struct {
	// Prefetch lets the broker fill a buffer in the client. Without it a consumer holds one message.
	Prefetch bool
	// Outcome is how an AMQP consumer reports a failure: Released, Rejected, or by default
	// modified with delivery-failed. A Core consumer always rolls back.
	Outcome string
}

// The AMQP outcomes that Options can ask for.
const (
	Released = "released"
	Rejected = "rejected"
)

// Consumer works on one message at a time. Ack and Fail settle the last one received.
type Consumer interface {
	// Receive returns nil if nothing arrives within wait.
	Receive(ctx context.Context, wait time.Duration) (*Delivery, error)
	Ack(ctx context.Context) error
	Fail(ctx context.Context) error
	// Close says goodbye to the broker.
	Close(ctx context.Context) error
	// Drop closes the socket without a word, as the death of a process does.
	Drop() error
}

// Delivery is a message as a consumer sees it. Both fields count from 1.
type Delivery struct {
	Number, Attempt int
}
