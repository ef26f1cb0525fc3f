package sqs

import (
	"fmt"

	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/trace"
)

// Receipt is one receive of a message.
type Receipt struct {
	Message
	handle
	// due is when the visibility timeout of this receive ends.
	due sim.Time
}

var hiddenStep = &sim.Step{Name: "wait for the visibility timeout"}

// Receive hides the next visible message of a standard queue and returns it. On the way, it moves each message whose
// receive count would pass MaxReceiveCount to the dead-letter queue.
func (q *Queue) Receive() (Receipt, bool) {
	receipt, received := q.Lease()
	if received {
		q.hide(receipt.handle)
	}
	return receipt, received
}

// ReceiveBatch is Receive for up to most messages, from either kind of queue. It writes over batch.
func (q *Queue) ReceiveBatch(batch []Receipt, most int) []Receipt {
	batch = batch[:0]
	if q.FIFO {
		return q.receiveFIFO(batch, most)
	}
	for len(batch) < most {
		receipt, received := q.Receive()
		if !received {
			break
		}
		batch = append(batch, receipt)
	}
	return batch
}

// Lease is Receive for a consumer that keeps the message hidden until it calls Delete or Return.
func (q *Queue) Lease() (Receipt, bool) {
	for q.ready.Len() > 0 {
		h := q.ready.Pop()
		switch m := q.find(h); {
		case m == nil:
		case q.exhausted(m):
			q.deadLetter(h)
		default:
			return q.take(h), true
		}
	}
	return Receipt{}, false
}

// Return ends a lease with no delete. The message is visible when the visibility timeout of its receive ends, or at
// once if that has passed.
func (q *Queue) Return(r *Receipt) {
	m := q.find(r.handle)
	switch left := r.due - q.w.Now(); {
	case m == nil:
	case left > 0:
		m.ticket = q.timeouts.Move(left, r.handle, hiddenStep, m.Msg, q.Place, q.Place)
	default:
		m.ticket = q.timeouts.After(0, r.handle)
	}
}

// Delete removes a message, even one that has become visible again or that another consumer has received since.
// In a FIFO queue this can free its group, so the caller should receive again.
func (q *Queue) Delete(r Receipt) {
	if q.find(r.handle) == nil {
		return
	}
	q.remove(r.index, "")
	for msg := range r.Deliveries {
		q.w.Ledger.Release(msg)
	}
}

// Extend makes the visibility timeout of a message start again each time that it ends, as a consumer does that sends
// heartbeats. Without them, the message becomes visible when the current timeout ends.
func (q *Queue) Extend(r Receipt, heartbeats bool) {
	if m := q.find(r.handle); m != nil {
		m.extended = heartbeats
	}
}

func (q *Queue) exhausted(m *stored) bool { return int(m.receives) >= q.MaxReceiveCount }

func (q *Queue) take(h handle) Receipt {
	m := q.at(h.index)
	m.receives++
	m.Msg.Attempt++
	if m.FirstReceive == 0 {
		m.FirstReceive = q.w.Now()
	}
	m.ticket = sim.Ticket{}
	q.enter(m, inFlight)
	return Receipt{m.Message, h, q.w.Now() + q.VisibilityTimeout}
}

func (q *Queue) hide(h handle) {
	q.at(h.index).ticket = q.timeouts.After(max(q.VisibilityTimeout, sim.Millisecond), h)
}

func (q *Queue) timeOut(h handle) {
	m := q.at(h.index)
	switch {
	case m.extended:
		q.hide(h)
		return
	case q.Polled && q.exhausted(m):
		q.deadLetter(h)
		return
	}
	q.w.Note(trace.Detail, m.Msg, q.Place, "The visibility timeout ended with no delete, so the message is visible again.")
	q.enter(m, visible)
	if q.FIFO {
		g := q.group(m.Group)
		g.inFlight--
		q.offer(g)
	} else {
		q.ready.PushFront(h)
	}
	q.Changed()
}

func (q *Queue) deadLetter(h handle) {
	receives := int(q.at(h.index).receives)
	message := q.remove(h.index, "")
	if q.Dead == nil {
		q.Exhausted(message)
		return
	}
	var why string
	if q.w.Recording() {
		why = fmt.Sprintf("It was received %s and never deleted, so SQS moved it to %s.", sim.Times(receives), q.Dead.Name)
		q.w.Mark(trace.MarkDeadLetter, trace.Warning, message.Msg, q.Place, "SQS moves a message to "+q.Dead.Name+".")
	}
	q.Dead.Take(message.Msg, q.PlaceOf(message), q.MoveTime, why)
}
