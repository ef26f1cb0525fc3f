// Package sqs models an Amazon SQS queue: receives, visibility timeouts, and the move to a dead-letter queue.
package sqs

import (
	"fmt"

	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/ledger"
	"github.com/pipebook/pipebook/sim/internal/model"
	"github.com/pipebook/pipebook/sim/trace"
)

// Config holds the attributes of a queue. Its owner may change them at any time.
type Config struct {
	VisibilityTimeout sim.Time
	MaxReceiveCount   int
	// MoveTime is how long the move to the dead-letter queue takes.
	MoveTime sim.Time
}

type state uint8

const (
	visible state = iota
	inFlight
	gone
)

type message struct {
	msg      sim.Msg
	receives int
	state    state
	extended bool
	timeout  sim.Ticket
}

// Receipt is one receive of a message. Msg.Attempt is its receive count.
type Receipt struct {
	Msg     sim.Msg
	message *message
}

// Queue is a standard queue with a dead-letter queue.
type Queue struct {
	Config
	Place sim.Place

	w         *model.World
	deadPlace sim.Place
	// ready holds the visible messages, and some that were deleted while they waited there.
	ready    sim.Queue[*message]
	visible  int
	timeouts *sim.Timer[*message]
	moves    *sim.Timer[sim.Msg]
	dead     []sim.Msg
	changed  func()
}

var redrive = &sim.Step{Name: "move to the dead-letter queue", Token: "dead"}

// New returns an empty queue. It calls changed when a message becomes visible.
func New(w *model.World, place, deadLetters sim.Place, changed func()) *Queue {
	q := &Queue{w: w, Place: place, deadPlace: deadLetters, changed: changed}
	q.timeouts = sim.NewTimer(w.Kernel, q.reveal)
	q.moves = sim.NewTimer(w.Kernel, func(msg sim.Msg) { q.dead = append(q.dead, msg) })
	w.Count(place, "visible", "Visible", q.Visible)
	w.Count(place, "inFlight", "In flight", q.InFlight)
	w.Count(deadLetters, "stored", "Messages", func() int { return len(q.dead) })
	return q
}

// Visible returns how many messages can be received.
func (q *Queue) Visible() int { return q.visible }

// InFlight returns how many messages were received and are hidden.
func (q *Queue) InFlight() int { return q.timeouts.Len() }

// DeadLetters returns how many messages have left for the dead-letter queue.
func (q *Queue) DeadLetters() int { return len(q.dead) + q.moves.Len() }

// Send stores a message.
func (q *Queue) Send(msg sim.Msg) {
	q.w.Ledger.Hold(msg)
	q.ready.Push(&message{msg: msg})
	q.visible++
	q.changed()
}

// Receive hides the next visible message and returns it. On the way, it moves each message whose receive count would
// pass MaxReceiveCount to the dead-letter queue.
func (q *Queue) Receive() (Receipt, bool) {
	for q.visible > 0 {
		m := q.ready.Pop()
		if m.state == gone {
			continue
		}
		q.visible--
		if m.receives >= q.MaxReceiveCount {
			q.deadLetter(m)
			continue
		}
		m.receives++
		m.state, m.msg.Attempt = inFlight, uint32(m.receives)
		q.hide(m)
		return Receipt{m.msg, m}, true
	}
	return Receipt{}, false
}

// Delete removes a message, even one that has become visible again or that another consumer has received since.
func (q *Queue) Delete(r Receipt) {
	m := r.message
	switch m.state {
	case gone:
		return
	case visible:
		q.visible--
	case inFlight:
		q.timeouts.Cancel(m.timeout, "")
	}
	m.state = gone
	q.w.Ledger.Release(m.msg)
}

// Extend makes the visibility timeout of a message start again each time that it ends, as a consumer does that sends
// heartbeats. Without them, the message becomes visible when the current timeout ends.
func (q *Queue) Extend(r Receipt, heartbeats bool) { r.message.extended = heartbeats }

func (q *Queue) hide(m *message) {
	m.timeout = q.timeouts.After(max(q.VisibilityTimeout, sim.Millisecond), m)
}

func (q *Queue) reveal(m *message) {
	if m.extended {
		q.hide(m)
		return
	}
	q.w.Note(trace.Detail, m.msg, q.Place, "The visibility timeout ended with no delete, so the message is visible again.")
	m.state = visible
	q.visible++
	q.ready.PushFront(m)
	q.changed()
}

func (q *Queue) deadLetter(m *message) {
	m.state = gone
	var why string
	if q.w.Recording() {
		why = fmt.Sprintf("It was received %s and never deleted, so SQS moved it to the dead-letter queue.", sim.Times(m.receives))
		q.w.Mark(trace.MarkDeadLetter, trace.Warning, m.msg, q.Place, "SQS moves a message to its dead-letter queue.")
	}
	q.w.Ledger.DeadLetter(m.msg, why)
	q.moves.Move(q.MoveTime, m.msg, redrive, m.msg, q.Place, q.deadPlace)
}

// Audit reports the messages of the queue and of its dead-letter queue.
func (q *Queue) Audit(a *ledger.Audit) {
	for m := range q.ready.All {
		if m.state == visible {
			a.Copy(m.msg, "It waits in the SQS queue, and no consumer has taken it.")
		}
	}
	for m := range q.timeouts.All {
		a.Copy(m.msg, "It is in flight in the SQS queue: received, and not deleted.")
	}
	for _, msg := range q.dead {
		a.Dead(msg)
	}
	for msg := range q.moves.All {
		a.Dead(msg)
	}
}
