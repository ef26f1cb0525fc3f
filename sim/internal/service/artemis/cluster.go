// Package artemis models a cluster of three ActiveMQ Artemis brokers: ON_DEMAND routing, redistribution, delivery and
// redelivery, dead letters, and a dual mirror between each broker and its partner in another cluster.
package artemis

import (
	"fmt"

	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/model"
	"github.com/pipebook/pipebook/sim/trace"
)

// Config holds the settings of a cluster.
type Config struct {
	Redelivery
	MaxDeliveryAttempts int
	DeadLetterAddress   bool
	Redistribution      bool
	// Window is how many messages a session may hold unacknowledged.
	Window int
	// Consumes says which queues the sessions read. Sessions that read neither still attract messages.
	Consumes [2]bool

	Mirroring, MirrorSync, MirrorDeadLetters bool

	ForwardTime, DeliverTime, DeadLetterTime, MirrorLag sim.Time
}

// The queues of each broker.
const (
	// Own is the queue that this cluster's producers send to, and Standby holds the copies of the partner's.
	Own = iota
	Standby
	dead
)

// Waiter is told when a broker has taken a message for good.
type Waiter interface{ Confirm() }

// Cluster is three brokers.
type Cluster struct {
	Config
	Brokers [3]*Broker
	// DeadLettered counts the messages moved to the dead-letter address, Discarded those that had none to go to, and
	// Copies those sent to the mirror.
	DeadLettered, Discarded, Copies int
	// Forwarded and Redistributed count messages that have landed on another broker.
	Forwarded, Redistributed int
	// Failures counts the delivery attempts that were used up.
	Failures int
	// OnDeadLetter, if set, is called when TakeDead may have something new.
	OnDeadLetter func()

	w          *model.World
	deadPlace  sim.Place
	sessions   []*Session
	sequence   int
	random     sim.Random
	forwards   *sim.Timer[forward]
	rebalances *sim.Timer[struct{}]
	deliveries *sim.Timer[*entry]
	delays     *sim.Timer[*entry]
	burials    *sim.Timer[*entry]
	spare      sim.Pool[entry]
}

// New returns a cluster whose brokers are the parts prefix-b1 to prefix-b3. Call Configure before using it.
func New(w *model.World, prefix string, deadLetters sim.Place) *Cluster {
	c := &Cluster{w: w, deadPlace: deadLetters, random: w.Random(prefix + "-cluster/redelivery")}
	for i := range c.Brokers {
		c.Brokers[i] = newBroker(c, fmt.Sprintf("%s-b%d", prefix, i+1), i)
	}
	c.forwards = sim.NewTimer(w.Kernel, c.land)
	c.rebalances = sim.NewUpkeepTimer(w.Kernel, func(struct{}) { c.redistribute() })
	c.deliveries = sim.NewTimer(w.Kernel, func(e *entry) { e.session.receive(e) })
	c.delays = sim.NewTimer(w.Kernel, func(e *entry) { e.broker.requeue(e).dispatch() })
	c.burials = sim.NewTimer(w.Kernel, c.bury)
	w.Count(deadLetters, "stored", "Messages", c.DeadWaiting)
	return c
}

// Configure changes the settings.
func (c *Cluster) Configure(config Config) {
	wasSync := c.MirrorSync
	c.Config = config
	if wasSync && !c.MirrorSync {
		for _, b := range c.Brokers {
			b.unblock()
		}
	}
	for _, s := range c.sessions {
		s.ask()
	}
	for _, b := range c.Brokers {
		b.dispatch()
	}
}

// Stored returns how many messages the brokers hold, mirror copies included and dead letters not.
func (c *Cluster) Stored() int {
	return c.sum(func(b *Broker) int { return b.queues[Own].stored + b.queues[Standby].stored })
}

// Backlog returns how many mirror events wait for a broker that is down.
func (c *Cluster) Backlog() int { return c.sum((*Broker).Backlog) }

func (c *Cluster) sum(count func(*Broker) int) int {
	return count(c.Brokers[0]) + count(c.Brokers[1]) + count(c.Brokers[2])
}

// forward is a message between two brokers. It stays stored on its sender until it lands.
type forward struct {
	entry *entry
	to    *Broker
}

var (
	forwardStep      = &sim.Step{Name: "cluster forward", Token: "message"}
	redistributeStep = &sim.Step{Name: "redistribute", Token: "message"}
)

// Send gives a producer's message to a broker that is up. The broker confirms it at once, or with MirrorSync when
// the copy is at the partner.
func (c *Cluster) Send(b *Broker, msg sim.Msg, waiter Waiter) {
	b.Arrivals++
	e := b.store(msg, Own)
	if c.MirrorSync {
		e.waiter = waiter
	}
	c.route(e)
	if !c.MirrorSync {
		waiter.Confirm()
	}
}

// route is ON_DEMAND: each broker rotates over those that have consumers, however few. With none, the message stays.
func (c *Cluster) route(e *entry) {
	from := e.broker
	for range c.Brokers {
		to := c.Brokers[from.turn]
		from.turn = (from.turn + 1) % len(c.Brokers)
		if to.consumers == 0 {
			continue
		}
		if to == from {
			break
		}
		step := forwardStep
		if e.queued {
			step = redistributeStep
		}
		e.state = moving
		c.forwards.Move(c.ForwardTime, forward{e, to}, step, e.msg, from.Place, to.Place)
		return
	}
	if e.queued {
		from.requeue(e).dispatch()
	} else {
		from.Placed++
		from.admit(e)
	}
}

func (c *Cluster) land(f forward) {
	e := f.to.store(f.entry.msg, f.entry.queue)
	e.failures, e.waiter = f.entry.failures, f.entry.waiter
	if f.entry.queued {
		c.Redistributed++
	} else {
		c.Forwarded++
		f.to.Placed++
	}
	f.entry.broker.finish(f.entry, nil)
	if !f.entry.queued {
		// It only passed through, so it is on no queue and has no twin.
		c.spare.Put(f.entry)
	}
	f.to.admit(e)
}

// rebalance waits for the end of the instant, so that clients which connect together all count.
func (c *Cluster) rebalance() {
	if c.Redistribution && c.rebalances.Len() == 0 {
		c.rebalances.After(0, struct{}{})
	}
}

// redistribute moves messages off each broker that has no consumer. It never moves a consumer.
func (c *Cluster) redistribute() {
	if c.sum(func(b *Broker) int { return b.consumers }) == 0 {
		return
	}
	for _, b := range c.Brokers {
		for b.Up() && b.consumers == 0 {
			e := b.next()
			if e == nil {
				break
			}
			c.route(e)
		}
	}
}

// SetDown stops or starts brokers. A stop closes their sessions, and costs no message an attempt.
func (c *Cluster) SetDown(down [3]bool, cause string) {
	was := [3]bool{}
	for i, b := range c.Brokers {
		was[i], b.down = b.down, down[i]
	}
	c.closeTogether(Crash, cause, func(b *Broker) bool { return b.down })
	for _, f := range c.forwards.Cut(cause, func(f forward) bool { return f.to.down || f.entry.broker.down }) {
		f.entry.broker.outbox.Push(f.entry)
	}
	for i, b := range c.Brokers {
		if was[i] != b.down && b.partner != nil {
			b.relink(cause)
			b.partner.relink(cause)
		}
	}
	for _, b := range c.Brokers {
		for b.Up() && b.outbox.Len() > 0 {
			c.route(b.outbox.Pop())
		}
		b.dispatch()
	}
}

func (c *Cluster) note(e *entry, text string) { c.w.Note(trace.Detail, e.msg, e.broker.Place, text) }
