package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"time"

	"github.com/pipebook/pipebook/cmd/conformance/internal/client"
)

const (
	// quiet is how long nothing must happen before a state counts as final.
	quiet     = 3 * time.Second
	pollEvery = 500 * time.Millisecond
	// patience is how long to wait for a message that must come.
	patience = time.Minute
)

// trial is one experiment with one client. Its steps keep the first error and do nothing after it,
// so that a procedure reads as a plain list of steps.
type trial struct {
	setup
	id, protocol string
	procedure    procedure
	lab          *lab
	seen         seen

	ctx context.Context
	err error
}

// trials prepares e.Seen, and returns the trials that fill it in.
func (e *experiment) trials(l *lab) []*trial {
	protocols := []string{"amqp", "core"}
	if e.Setup.Outcome != "" {
		protocols = protocols[:1]
	}
	e.Seen = map[string]seen{}
	var trials []*trial
	for _, protocol := range protocols {
		e.Seen[protocol] = seen{}
		trials = append(trials, &trial{
			setup: e.Setup, id: e.ID, protocol: protocol, procedure: procedures[e.Procedure], lab: l, seen: e.Seen[protocol],
		})
	}
	return trials
}

func (t *trial) run(ctx context.Context) error {
	t.ctx, t.err = ctx, ctx.Err()
	t.procedure.steps(t)
	if t.err != nil {
		return fmt.Errorf("%s over %s: %w", t.id, t.protocol, t.err)
	}
	text, err := json.Marshal(t.seen)
	log.Printf("%s %s %s", t.id, t.protocol, text)
	return err
}

func (t *trial) do(step func() error) {
	if t.err == nil {
		t.err = step()
	}
}

func (t *trial) client() client.Client {
	if t.protocol == "core" {
		return t.lab.core
	}
	return client.AMQP{}
}

// first is the broker at which the procedure starts.
func (t *trial) first() string { return members[t.Topology][0] }

func (t *trial) pause() { t.do(func() error { return pause(t.ctx, quiet) }) }

func (t *trial) send(at string, count int) {
	t.do(func() error { return t.client().Send(t.ctx, t.lab.brokers[at].Address, t.queue(), count) })
}

func (t *trial) consumer(at string) (c client.Consumer) {
	t.do(func() (err error) {
		options := client.Options{Prefetch: t.Prefetch, Outcome: t.Outcome}
		c, err = t.client().Consume(t.ctx, t.lab.brokers[at].Address, t.queue(), options)
		return err
	})
	return c
}

// poll returns nil if no message comes within wait.
func (t *trial) poll(c client.Consumer, wait time.Duration) (d *client.Delivery) {
	t.do(func() (err error) {
		d, err = c.Receive(t.ctx, wait)
		return err
	})
	return d
}

// take receives a message that must come.
func (t *trial) take(c client.Consumer) client.Delivery {
	if d := t.poll(c, patience); d != nil {
		return *d
	}
	t.do(func() error { return errors.New("no message arrived") })
	return client.Delivery{}
}

func (t *trial) ack(c client.Consumer)   { t.do(func() error { return c.Ack(t.ctx) }) }
func (t *trial) fail(c client.Consumer)  { t.do(func() error { return c.Fail(t.ctx) }) }
func (t *trial) close(c client.Consumer) { t.do(func() error { return c.Close(t.ctx) }) }

// end closes or drops a consumer, as the set-up says.
func (t *trial) end(c client.Consumer) {
	if t.End == dropped {
		t.do(func() error { return c.Drop() })
	} else {
		t.close(c)
	}
}

// process acknowledges count messages at a broker and leaves.
func (t *trial) process(at string, count int) {
	c := t.consumer(at)
	for range count {
		t.take(c)
		t.ack(c)
	}
	t.close(c)
}

// drain acknowledges messages until no more come, and leaves. It returns their numbers and attempts, in order of arrival.
func (t *trial) drain(c client.Consumer) (numbers, attempts []int) {
	numbers, attempts = []int{}, []int{}
	for d := t.poll(c, quiet); d != nil; d = t.poll(c, quiet) {
		numbers, attempts = append(numbers, d.Number), append(attempts, d.Attempt)
		t.ack(c)
	}
	t.close(c)
	return numbers, attempts
}

// count reads the depth of a queue on each of the brokers now.
func (t *trial) count(queue string, brokers ...string) counts {
	now := counts{}
	for _, name := range brokers {
		t.do(func() (err error) {
			now[name], err = t.lab.brokers[name].Stored(t.ctx, queue)
			return err
		})
	}
	return now
}

// settled reads the depth of a queue on each of the brokers until it has stopped changing.
func (t *trial) settled(queue string, brokers ...string) counts {
	last := t.count(queue, brokers...)
	// Count readings rather than time, so that a stalled machine is not taken for a quiet broker.
	for same := 0; same < int(quiet/pollEvery) && t.err == nil; same++ {
		t.do(func() error { return pause(t.ctx, pollEvery) })
		if now := t.count(queue, brokers...); !maps.Equal(now, last) {
			last, same = now, -1
		}
	}
	return last
}

// stored is the settled depth of the trial's queue on all its brokers.
func (t *trial) stored() counts { return t.settled(t.queue(), members[t.Topology]...) }

// seeQueues records where the messages ended.
func (t *trial) seeQueues() {
	t.seen["stored"] = t.stored()
	if t.hasDeadLetterQueue() {
		t.seen["deadLetters"] = t.count(t.deadLetterQueue(), members[t.Topology]...)
	}
}

// seeHeld records how many messages the consumers of a broker hold, once their buffers have had time to fill.
func (t *trial) seeHeld(at string) {
	t.pause()
	t.do(func() (err error) {
		t.seen["held"], err = t.lab.brokers[at].Held(t.ctx, t.queue())
		return err
	})
}

// whilePartnerDown runs steps after the partner is killed, and returns once it is back.
func (t *trial) whilePartnerDown(steps func()) {
	o := outage{make(chan struct{}), make(chan struct{}), make(chan struct{})}
	t.do(func() error {
		select {
		case t.lab.outages <- o:
			return await(t.ctx, o.yourTurn)
		case <-t.ctx.Done():
			return t.ctx.Err()
		}
	})
	steps()
	close(o.turnOver)
	t.do(func() error { return await(t.ctx, o.restarted) })
}
