package sqs

import (
	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/trace"
)

// watchRetention keeps one timer for the oldest message. A cancelled timer takes memory until its time comes, so the
// timer is not set days ahead: it looks again each time that the age has doubled.
func (q *Queue) watchRetention() {
	if q.Retention > 0 && q.oldest != 0 && q.expiry.Len() == 0 {
		age := q.OldestAge()
		q.expiryTicket = q.expiry.After(max(0, min(q.Retention-age, max(age, 10*sim.Second))), struct{}{})
	}
}

func (q *Queue) expire() {
	before := q.Expired
	for q.oldest != 0 && q.OldestAge() >= q.Retention {
		q.Expired++
		message := q.remove(q.oldest, "it expired")
		var why string
		if q.w.Recording() {
			why = "It was still in " + q.Name + " when the retention period of " + q.Retention.String() + " ended, so SQS deleted it."
			q.w.Mark(trace.MarkLoss, trace.Failure, message.Msg, q.Place, "A message expires in "+q.Name+".")
		}
		for msg := range message.Deliveries {
			q.w.Ledger.Lose(msg, why)
		}
	}
	q.watchRetention()
	if q.Expired > before {
		q.Changed()
	}
}

// Purge drops every message, delayed and in flight too, and returns how many there were.
func (q *Queue) Purge() int {
	count, why := q.Len(), "An operator purged "+q.Name+" while it was stored there."
	for q.oldest != 0 {
		message := q.remove(q.oldest, "the queue was purged")
		for msg := range message.Deliveries {
			q.w.Ledger.Drop(msg, why)
		}
	}
	q.Changed()
	return count
}
