package artemis

import (
	"slices"

	"github.com/pipebook/pipebook/sim"
)

// mirrorEvent is a new copy for the partner, or an ack of one that it has.
type mirrorEvent struct {
	entry  *entry
	ack    bool
	waiter Waiter
}

// mirror is one direction of a broker's connection to its partner. It keeps the order of its events.
type mirror struct {
	partner *Broker
	wire    *sim.Timer[mirrorEvent]
	backlog sim.Queue[mirrorEvent]
	lastDue sim.Time
}

var (
	copyStep = &sim.Step{Name: "mirror the message", Token: "copy"}
	ackStep  = &sim.Step{Name: "mirror the ack", Token: "ack"}
)

// Pair sets up a dual mirror between two brokers of different clusters.
func Pair(a, b *Broker) {
	a.partner, b.partner = b, a
	a.wire, b.wire = sim.NewTimer(a.cluster.w.Kernel, b.apply), sim.NewTimer(a.cluster.w.Kernel, a.apply)
}

// Backlog returns how many mirror events wait because either end is down.
func (b *Broker) Backlog() int { return b.backlog.Len() }

// A copy keeps the name of its queue, so one cluster's Own is the other's Standby.
var partnerQueues = [...]uint8{Own: Standby, Standby: Own, dead: dead}

func (b *Broker) mirrorSend(e *entry, waiter Waiter) {
	c := b.cluster
	if b.partner == nil || !c.Mirroring || e.queue == dead && !c.MirrorDeadLetters {
		confirm(waiter)
		return
	}
	c.Copies++
	// The count of failures is not mirrored, so the copy has all its attempts.
	e.twin = &entry{msg: c.w.Copy(e.msg), queue: partnerQueues[e.queue], twin: e}
	e.twin.hold(c)
	b.transmit(mirrorEvent{entry: e.twin, waiter: waiter})
}

func (b *Broker) mirrorAck(e *entry, waiter Waiter) {
	if e.twin == nil {
		confirm(waiter)
		return
	}
	b.transmit(mirrorEvent{entry: e.twin, ack: true, waiter: waiter})
}

func (b *Broker) transmit(event mirrorEvent) {
	if b.down || b.partner.down {
		b.backlog.Push(event)
		return
	}
	step := copyStep
	if event.ack {
		step = ackStep
	}
	now := b.cluster.w.Now()
	b.lastDue = max(b.lastDue, now+b.cluster.MirrorLag)
	b.wire.Move(b.lastDue-now, event, step, event.entry.msg, b.Place, b.partner.Place)
}

// relink follows a change at either end: what was on the wire goes back to the backlog, or the backlog is sent.
func (b *Broker) relink(cause string) {
	if b.down || b.partner.down {
		for _, event := range slices.Backward(b.wire.CutAll(cause)) {
			b.backlog.PushFront(event)
		}
		b.lastDue = 0
		return
	}
	for b.backlog.Len() > 0 {
		b.transmit(b.backlog.Pop())
	}
}

// unblock lets go of the clients that wait for a partner which is away. Their events stay in the backlog.
func (b *Broker) unblock() {
	for i := range b.backlog.Len() {
		event := b.backlog.At(i)
		waiter := event.waiter
		event.waiter = nil
		confirm(waiter)
	}
}

func (b *Broker) apply(event mirrorEvent) {
	e := event.entry
	if event.ack {
		b.applyAck(e)
	} else {
		if e.queue != dead {
			b.Placed++
		}
		// A copy stays on the partner. It is not balanced again.
		b.keep(e)
		b.enqueue(e)
	}
	confirm(event.waiter)
}

func (b *Broker) applyAck(e *entry) {
	switch e.state {
	case gone:
		return
	case ready:
		b.queues[e.queue].ready--
	case delayed:
		b.cluster.delays.Cancel(e.ticket, "a mirrored ack removed it")
	default:
		b.cluster.note(e, "The mirrored ack is too late: this copy is already being delivered.")
		return
	}
	b.remove(e)
	e.release(b.cluster)
	b.queues[e.queue].sweep()
}

func confirm(waiter Waiter) {
	if waiter != nil {
		waiter.Confirm()
	}
}
