package sqs

import "github.com/pipebook/pipebook/sim"

// group is one message group of a FIFO queue.
type group struct {
	// messages is in the order of sending. A message stays in it while it is in flight.
	messages                  sim.Queue[handle]
	stored, delayed, inFlight int
	inTurns                   bool
}

// groups serves the message groups in turn, so that one which fails again and again starves no other.
type groups struct {
	byNumber []*group
	turns    sim.Queue[*group]
}

func (gs *groups) group(number int32) *group {
	for int(number) >= len(gs.byNumber) {
		gs.byNumber = append(gs.byNumber, &group{})
	}
	return gs.byNumber[number]
}

// GroupCounts returns the three counts of one message group of a FIFO queue.
func (q *Queue) GroupCounts(number int) (visible, inFlight, delayed int) {
	if number >= len(q.byNumber) {
		return 0, 0, 0
	}
	g := q.byNumber[number]
	return g.stored - g.inFlight - g.delayed, g.inFlight, g.delayed
}

// PlaceOf returns where the trace shows a message. With Lanes, each group is a member of the queue.
func (q *Queue) PlaceOf(message Message) sim.Place {
	if q.FIFO && q.Lanes {
		return q.Place.Member(int(message.Group))
	}
	return q.Place
}

// receivable says whether a receive may take the first message of a group.
func (q *Queue) receivable(g *group) bool {
	first := q.trim(&g.messages)
	return first != nil && first.state == visible && g.inFlight == 0
}

func (q *Queue) offer(g *group) {
	if q.receivable(g) && !g.inTurns {
		g.inTurns = true
		q.turns.Push(g)
	}
}

// receiveFIFO fills a batch with as many messages of one group as it can, and then goes on to the next group.
func (q *Queue) receiveFIFO(batch []Receipt, most int) []Receipt {
	for len(batch) < most && q.turns.Len() > 0 {
		g := q.turns.Pop()
		if q.receivable(g) {
			batch = q.receiveGroup(g, batch, most)
		}
		g.inTurns = false
		q.offer(g)
	}
	return batch
}

func (q *Queue) receiveGroup(g *group, batch []Receipt, most int) []Receipt {
	for next := 0; len(batch) < most && next < g.messages.Len(); next++ {
		h := *g.messages.At(next)
		switch m := q.find(h); {
		case m == nil:
		case m.state != visible:
			return batch
		case q.exhausted(m):
			q.deadLetter(h)
			// A receive count never rises along a group, so this was its first message, and the line has moved up.
			next = -1
		default:
			g.inFlight++
			batch = append(batch, q.take(h))
			q.hide(h)
		}
	}
	return batch
}
