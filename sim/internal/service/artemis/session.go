package artemis

import "github.com/pipebook/pipebook/sim"

// Client is the program behind a session. It works on one message at a time.
type Client interface {
	// Begin gives it a message, which it ends with Ack or Rollback.
	Begin(msg sim.Msg)
	// Abandon takes that message away.
	Abandon(cause string)
}

// Ending is the way that a session closes.
type Ending uint8

// The endings, as a Core client has them on a real broker.
const (
	// Clean costs the message in work an attempt, as a rollback does. Those only buffered go back free.
	Clean Ending = iota
	// Dropped costs every message in the buffer an attempt, and skips the redelivery delay.
	Dropped
	// Crash is the broker stopping, which forgets the deliveries in progress.
	Crash
)

// Session is one consumer's connection.
type Session struct {
	cluster *Cluster
	client  Client
	place   sim.Place
	broker  *Broker
	// buffer holds the unacknowledged messages in order. The first is in work, if any is.
	buffer sim.Queue[*entry]
	// blocked is a wait for the mirror to take an ack.
	working, blocked, hasCredit bool
	life                        int
}

var deliverStep = &sim.Step{Name: "deliver", Token: "message"}

// NewSession returns a session that is not connected.
func (c *Cluster) NewSession(place sim.Place, client Client) *Session {
	s := &Session{cluster: c, client: client, place: place}
	c.sessions = append(c.sessions, s)
	return s
}

// Held returns how many messages the session has not acknowledged.
func (s *Session) Held() int { return s.buffer.Len() }

// Open connects a closed session to a broker that is up.
func (s *Session) Open(b *Broker) {
	s.broker = b
	b.consumers++
	s.cluster.rebalance()
	s.ask()
	b.dispatch()
}

// Ack removes the message in work from the broker.
func (s *Session) Ack() {
	e := s.buffer.Pop()
	s.working = false
	if s.cluster.MirrorSync {
		s.blocked = true
		s.broker.finish(e, credit{s, s.life})
		return
	}
	s.broker.finish(e, nil)
	s.proceed()
}

// Confirm ends the wait for a mirrored ack.
func (c credit) Confirm() {
	if c.life == c.session.life {
		c.session.blocked = false
		c.session.proceed()
	}
}

// Rollback fails the message in work. reason completes "the last one failed because".
func (s *Session) Rollback(reason string) {
	s.working = false
	e := s.buffer.Pop()
	s.cluster.fail(e, reason, true)
	// A real rollback empties the buffer too, at no cost, so the message comes back ahead of those that were behind it.
	// Here they stay where they are, which gives the same order.
	if e.state == ready && s.buffer.Len() > 0 {
		s.buffer.PushFront(s.deliver(s.broker.queues[e.queue].take()))
	}
	s.proceed()
}

// Close disconnects the session, if it is connected, and gives its messages back to the broker.
func (s *Session) Close(how Ending, cause string) {
	if b := s.broker; b != nil {
		s.giveBack(how, cause)
		b.dispatch()
	}
}

// CloseAll closes every session.
func (c *Cluster) CloseAll(how Ending, cause string) {
	c.closeTogether(how, cause, func(*Broker) bool { return true })
}

// closeTogether dispatches nothing, so that no session takes the messages of another on its way out.
func (c *Cluster) closeTogether(how Ending, cause string, closes func(*Broker) bool) {
	for _, s := range c.sessions {
		if s.broker != nil && closes(s.broker) {
			s.giveBack(how, cause)
		}
	}
}

func (s *Session) giveBack(how Ending, cause string) {
	c := s.cluster
	if s.working {
		s.client.Abandon(cause)
	}
	// Each goes to the front of its queue, so the last goes first.
	for i := s.buffer.Len() - 1; i >= 0; i-- {
		e := *s.buffer.At(i)
		c.deliveries.Cancel(e.ticket, cause)
		switch {
		case how == Dropped:
			c.fail(e, cause, false)
		case how == Clean && i == 0 && s.working:
			c.fail(e, cause, true)
		default:
			c.note(e, "The delivery ended with no ack, and the message is back on its queue. That costs no attempt.")
			e.broker.requeue(e)
		}
	}
	s.broker.consumers--
	*s = Session{cluster: c, client: s.client, place: s.place, life: s.life + 1}
}

func (s *Session) ask() {
	if s.broker != nil && !s.hasCredit && !s.blocked && s.buffer.Len() < s.cluster.Window {
		s.hasCredit = true
		s.broker.credits.Push(credit{s, s.life})
	}
}

func (s *Session) deliver(e *entry) *entry {
	c := s.cluster
	e.state, e.session, e.msg.Attempt = sent, s, e.failures+1
	e.ticket = c.deliveries.Move(c.DeliverTime, e, deliverStep, e.msg, s.broker.Place, s.place)
	return e
}

func (s *Session) push(e *entry) {
	s.buffer.Push(s.deliver(e))
	s.hasCredit = false
	s.ask()
}

func (s *Session) receive(e *entry) {
	e.state = held
	s.begin()
}

func (s *Session) proceed() {
	s.ask()
	s.broker.dispatch()
	s.begin()
}

func (s *Session) begin() {
	if s.working || s.blocked || s.buffer.Len() == 0 {
		return
	}
	if e := *s.buffer.At(0); e.state == held {
		s.working = true
		s.client.Begin(e.msg)
	}
}
