package sqs

import (
	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/ledger"
	"github.com/pipebook/pipebook/sim/internal/model"
)

// DeadLetterQueue holds messages that nothing receives. They do not expire.
type DeadLetterQueue struct {
	Place sim.Place
	// Name is what a sentence calls it.
	Name string
	// Entries counts the messages that were sent to it. It never falls.
	Entries int
	// Filled, if set, is called when it stops being empty.
	Filled func()
	// RedriveGap is the time from one message of a redrive to the next.
	RedriveGap sim.Time

	w        *model.World
	messages sim.Queue[sim.Msg]
	moves    *sim.Timer[sim.Msg]
	task     redriveTask
	pace     *sim.Timer[struct{}]
}

type redriveTask struct {
	left   int
	send   func(sim.Msg)
	ticket sim.Ticket
}

// NewDeadLetterQueue returns an empty one.
func NewDeadLetterQueue(w *model.World, place sim.Place, name string) *DeadLetterQueue {
	d := &DeadLetterQueue{w: w, Place: place, Name: name}
	d.moves = sim.NewTimer(w.Kernel, d.arrive)
	d.pace = sim.NewTimer(w.Kernel, func(struct{}) { d.redriveOne() })
	w.Count(place, "stored", "Messages", d.Len)
	return d
}

// Len returns how many messages have arrived and are stored.
func (d *DeadLetterQueue) Len() int { return d.messages.Len() }

// Take turns a copy that the caller holds into a dead letter, and moves it here.
func (d *DeadLetterQueue) Take(msg sim.Msg, from sim.Place, takes sim.Time, why string) {
	d.Entries++
	d.w.Ledger.DeadLetter(msg, why)
	var step sim.Step
	if d.w.Recording() {
		step = sim.Step{Name: "move to " + d.Name, Token: "dead"}
	}
	d.moves.Move(takes, msg, &step, msg, from, d.Place)
}

func (d *DeadLetterQueue) arrive(msg sim.Msg) {
	d.messages.Push(msg)
	if d.Len() == 1 && d.Filled != nil {
		d.Filled()
	}
}

// Redriving says whether a redrive is in progress.
func (d *DeadLetterQueue) Redriving() bool { return d.task.left > 0 }

// Redrive hands the messages that are stored now to send, oldest first and RedriveGap apart. send must hold each in
// the ledger. There must be a message, and no redrive in progress.
func (d *DeadLetterQueue) Redrive(send func(sim.Msg)) {
	d.task = redriveTask{left: d.Len(), send: send}
	d.redriveOne()
}

func (d *DeadLetterQueue) redriveOne() {
	msg := d.messages.Pop()
	d.task.send(msg)
	d.w.Ledger.ReleaseDead(msg)
	if d.task.left--; d.task.left > 0 {
		d.task.ticket = d.pace.After(d.RedriveGap, struct{}{})
	}
}

// Purge drops every stored message, ends a redrive, and returns how many there were.
func (d *DeadLetterQueue) Purge() int {
	d.pace.Cancel(d.task.ticket, "")
	d.task = redriveTask{}
	count, why := d.Len(), "It was in "+d.Name+" when its owner purged that queue."
	for d.Len() > 0 {
		d.w.Ledger.DropDead(d.messages.Pop(), why)
	}
	return count
}

// Audit reports the dead letters.
func (d *DeadLetterQueue) Audit(a *ledger.Audit) {
	for msg := range d.messages.All {
		a.Dead(msg)
	}
	for msg := range d.moves.All {
		a.Dead(msg)
	}
}
