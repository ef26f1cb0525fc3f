package artemis

import "github.com/pipebook/pipebook/sim/internal/ledger"

// Audit reports the messages that the cluster holds for one queue, Own or Standby. Dead letters come with Own, but
// for one that TakeDead has handed out. Audit Own in both clusters first: an original explains a fate best.
func (c *Cluster) Audit(a *ledger.Audit, queue uint8) {
	report := func(e *entry, where string) {
		switch {
		case e.queue == queue:
			a.Copy(e.msg, where)
		case e.queue == dead && queue == Own:
			a.Dead(e.msg)
		}
	}
	for _, b := range c.Brokers {
		where := b.whyWaiting(queue)
		for i := range b.queues {
			for e := range b.queues[i].line.All {
				if e.state == ready {
					report(e, where)
				}
			}
		}
		for e := range b.outbox.All {
			report(e, "It is on broker "+b.ID+", which went down before it could forward the message. It has no mirror copy.")
		}
		if b.partner == nil {
			continue
		}
		// These copies are this cluster's, though its partner has yet to hand them over.
		where = "Its mirror copy has not reached broker " + b.ID + "."
		for _, events := range []func(func(mirrorEvent) bool){b.partner.backlog.All, b.partner.wire.All} {
			for event := range events {
				if !event.ack {
					report(event.entry, where)
				}
			}
		}
	}
	for _, s := range c.sessions {
		for e := range s.buffer.All {
			report(e, "A consumer holds it, and has not finished with it.")
		}
	}
	for e := range c.delays.All {
		report(e, "It waits on a broker for its next delivery attempt.")
	}
	for f := range c.forwards.All {
		report(f.entry, "It is on its way from one broker to another.")
	}
	for e := range c.burials.All {
		report(e, "")
	}
}

func (b *Broker) whyWaiting(queue uint8) string {
	where := "It is stored on broker " + b.ID
	if queue == Standby {
		where = "Its mirror copy is stored on broker " + b.ID
	}
	switch {
	case b.down:
		return where + ", which is down."
	case !b.cluster.Consumes[queue]:
		return where + ", in a queue that no consumer there reads."
	case b.consumers == 0 && !b.cluster.Redistribution:
		return where + ", which has no consumer. Redistribution is off, so nothing moves it."
	}
	return where + ", and waits for a consumer."
}
