// Package sqs models an Amazon SQS queue, standard or FIFO: receives, visibility timeouts, delay, retention, purge,
// the move to a dead-letter queue, and the redrive from it. No operation slows down as a queue grows deep.
package sqs

import (
	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/ledger"
	"github.com/pipebook/pipebook/sim/internal/model"
)

// MaxDelay is the longest delay of a queue or of a message.
const MaxDelay = 15 * sim.Minute

// Config holds the attributes of a queue. Its owner may assign it at any time, but must change Delay and Retention
// through Configure.
type Config struct {
	VisibilityTimeout sim.Time
	MaxReceiveCount   int
	// MoveTime is how long the move to the dead-letter queue takes.
	MoveTime sim.Time
	// Delay hides each new message for this long.
	Delay sim.Time
	// Retention is the age at which a message expires. At 0 none does.
	Retention sim.Time
}

// Options holds what is settled when a queue is made.
type Options struct {
	Place sim.Place
	// Name is what a sentence calls the queue, such as "the SQS queue".
	Name string
	FIFO bool
	// Lanes makes the trace tell the groups of a FIFO queue apart. Its owner may set it at any time.
	Lanes bool
	// Polled says that a poll is always open, so a message with no receives left goes as soon as it is visible.
	Polled bool
	// Dead takes each message that has no receives left. Exhausted can do so in its place, and then holds that copy in
	// the ledger.
	Dead      *DeadLetterQueue
	Exhausted func(Message)
	// Changed is called when a message may have become receivable, and when messages expire or are purged.
	Changed func()
}

// Message is what a sender puts in a queue. Each receive adds one to Msg.Attempt.
type Message struct {
	Msg sim.Msg
	// Group orders the messages of a FIFO queue, and counts from 0. A standard queue only carries it.
	Group int32
	// Riders is how many more deliveries the message stands for. Their numbers follow that of Msg.
	Riders int32
	// FirstReceive is set by the first receive, unless the sender has carried one over from an earlier message.
	FirstReceive sim.Time
	// Delay is the message's own timer, in place of the queue's. A FIFO queue has none.
	Delay sim.Time
	// LastWait is an attribute that the queue only carries: how long a sender that retries last waited.
	LastWait sim.Time
}

// Deliveries yields the message once for each delivery that it stands for.
func (m *Message) Deliveries(yield func(sim.Msg) bool) {
	msg := m.Msg
	for last := msg.Delivery + uint32(m.Riders); msg.Delivery <= last && yield(msg); {
		msg.Delivery++
	}
}

// Queue is one queue.
type Queue struct {
	Config
	Options
	// Expired counts the messages that passed the retention period.
	Expired int

	w *model.World
	store
	// ready holds the visible messages of a standard queue, and some that have gone since.
	ready sim.Queue[handle]
	groups
	timeouts, delays *sim.Timer[handle]
	expiry           *sim.Timer[struct{}]
	expiryTicket     sim.Ticket
}

var delayStep = &sim.Step{Name: "SQS delay"}

// New returns an empty standard queue with a dead-letter queue of its own.
func New(w *model.World, place, deadLetters sim.Place, changed func()) *Queue {
	dead := NewDeadLetterQueue(w, deadLetters, "the dead-letter queue")
	return NewQueue(w, Options{Place: place, Name: "the SQS queue", Dead: dead, Changed: changed})
}

// NewQueue returns an empty queue.
func NewQueue(w *model.World, options Options) *Queue {
	q := &Queue{w: w, Options: options}
	q.timeouts, q.delays = sim.NewTimer(w.Kernel, q.timeOut), sim.NewTimer(w.Kernel, q.admit)
	q.expiry = sim.NewTimer(w.Kernel, func(struct{}) { q.expire() })
	w.Count(q.Place, "visible", "Visible", q.Visible)
	w.Count(q.Place, "inFlight", "In flight", q.InFlight)
	return q
}

// Configure sets the attributes. A new retention period applies to the stored messages, and in a FIFO queue a new
// delay applies to those that still wait.
func (q *Queue) Configure(config Config) {
	old := q.Config
	q.Config = config
	if q.FIFO && config.Delay != old.Delay {
		for _, h := range q.delays.CutAll("the delay of the queue changed") {
			m := q.at(h.index)
			q.delay(h, max(0, m.sent+config.Delay-q.w.Now()))
		}
	}
	if config.Retention != old.Retention {
		q.expiry.Cancel(q.expiryTicket, "")
		q.watchRetention()
	}
}

// Visible returns how many messages are neither delayed nor in flight. In a FIFO queue, some may be blocked.
func (q *Queue) Visible() int { return q.counts[visible] }

// InFlight returns how many messages were received and are hidden.
func (q *Queue) InFlight() int { return q.counts[inFlight] }

// Delayed returns how many messages wait for their delay to end.
func (q *Queue) Delayed() int { return q.counts[delayed] }

// Len returns how many messages are stored.
func (q *Queue) Len() int { return q.Visible() + q.InFlight() + q.Delayed() }

// DeadLetters returns how many messages have left for the dead-letter queue.
func (q *Queue) DeadLetters() int { return q.Dead.Entries }

// OldestAge returns the age of the oldest message, or 0 if there is none.
func (q *Queue) OldestAge() sim.Time {
	if q.oldest == 0 {
		return 0
	}
	return q.w.Now() - q.at(q.oldest).sent
}

// Send stores a plain message.
func (q *Queue) Send(msg sim.Msg) { q.Put(Message{Msg: msg}) }

// Put stores a message. Its receive count starts at 0, even if it was in a queue before.
func (q *Queue) Put(message Message) {
	for msg := range message.Deliveries {
		q.w.Ledger.Hold(msg)
	}
	h := q.add(message, q.w.Now())
	q.watchRetention()
	wait := q.Delay
	if q.FIFO {
		g := q.group(message.Group)
		g.messages.Push(h)
		g.stored++
		g.delayed++
	} else if message.Delay > 0 {
		wait = message.Delay
	}
	if wait > 0 {
		q.delay(h, wait)
	} else {
		q.admit(h)
	}
}

func (q *Queue) delay(h handle, wait sim.Time) {
	m := q.at(h.index)
	m.ticket = q.delays.Move(wait, h, delayStep, m.Msg, q.PlaceOf(m.Message), q.PlaceOf(m.Message))
}

func (q *Queue) admit(h handle) {
	m := q.at(h.index)
	q.enter(m, visible)
	if q.FIFO {
		g := q.group(m.Group)
		g.delayed--
		q.offer(g)
	} else {
		q.ready.Push(h)
	}
	q.Changed()
}

// remove takes a message out of the queue in any state. The caller accounts for it in the ledger.
func (q *Queue) remove(index int32, cause string) Message {
	m := q.at(index)
	message, was := m.Message, m.state
	switch was {
	case inFlight:
		q.timeouts.Cancel(m.ticket, cause)
	case delayed:
		q.delays.Cancel(m.ticket, cause)
	}
	q.release(index)
	if q.oldest == 0 {
		q.expiry.Cancel(q.expiryTicket, "")
	}
	if q.FIFO {
		g := q.group(message.Group)
		g.stored--
		switch was {
		case inFlight:
			g.inFlight--
		case delayed:
			g.delayed--
		}
		q.offer(g)
	} else if was == visible {
		q.trim(&q.ready)
	}
	return message
}

// Audit reports the messages of the queue and of its dead-letter queue.
func (q *Queue) Audit(a *ledger.Audit) {
	where := [states]string{
		delayed:  "It is in " + q.Name + ", and its delay has not ended.",
		visible:  "It waits in " + q.Name + ", and no consumer has taken it.",
		inFlight: "It is in flight in " + q.Name + ": received, and not deleted.",
	}
	blocked := "It waits in " + q.Name + ", blocked by an earlier message of its group that has not been deleted."
	for index := q.oldest; index != 0; index = q.at(index).newer {
		m := q.at(index)
		sentence := where[m.state]
		if q.FIFO && m.state == visible && q.group(m.Group).inFlight > 0 {
			sentence = blocked
		}
		for msg := range m.Deliveries {
			a.Copy(msg, sentence)
		}
	}
	if q.Dead != nil {
		q.Dead.Audit(a)
	}
}
