package sim

import (
	"slices"

	"github.com/pipebook/pipebook/sim/trace"
)

// Msg is one copy of an event, as models pass it around. The zero Msg belongs to no event.
type Msg struct {
	// Event is the number of the event, from 1.
	Event uint32
	// Delivery is the index in the ledger of the delivery that this copy serves.
	Delivery uint32
	counts
	// Poison is 0 for a good event. A system gives meaning to the other values.
	Poison uint8
}

// counts is apart because the compiler keeps a struct in registers only if it has at most four fields.
type counts struct {
	// Copy tells the copies of one event apart in the trace. It is 0 in a run that is not recorded.
	Copy uint32
	// Attempt is the number of the attempt in progress, or 0.
	Attempt uint32
}

// Place is a part of the scene and, in a pool, one member. The zero Place is nowhere.
type Place struct{ part, member int32 }

// Member returns member i of the pool at p, counted from 0.
func (p Place) Member(i int) Place { return Place{p.part, int32(i + 1)} }

// Step is a kind of move: what the history of an event calls it, and the token that is drawn for it.
type Step struct{ Name, Token string }

type recorder struct {
	*trace.Encoder
	// followed is the one event that is recorded, or 0 for all.
	followed uint32
	copies   []uint32
	probes   []probe
	pools    []*poolProbe
	settings map[string]int
}

// Record makes the kernel write a trace. Call it before anything is scheduled.
func (k *Kernel) Record(encoder *trace.Encoder) {
	k.recorder = &recorder{Encoder: encoder, settings: map[string]int{}}
}

// Follow narrows the trace to the settings, the marked notes and one event, so that a run of any size has one.
func (k *Kernel) Follow(event int) { k.recorder.followed = uint32(event) }

// Records says whether what happens to msg is written.
func (k *Kernel) Records(msg Msg) bool { return k.Recording() && k.recorder.wants(msg) }

func (r *recorder) wants(msg Msg) bool { return r.followed == 0 || r.followed == msg.Event }

// Recording says whether anything is written. Check it before building a text on a busy path.
func (k *Kernel) Recording() bool { return k.recorder != nil && !k.recorder.Full() }

// Part returns the place of the part with this id in the scene.
func (k *Kernel) Part(id string) Place {
	index := slices.Index(k.parts, id)
	if index < 0 {
		index = len(k.parts)
		k.parts = append(k.parts, id)
	}
	return Place{part: int32(index)}
}

// Name returns the id of the part at a place.
func (k *Kernel) Name(p Place) string { return k.parts[p.part] }

// Copy returns a new copy of msg, with no attempts made.
func (k *Kernel) Copy(msg Msg) Msg {
	return k.CopyFor(msg, "")
}

// CopyFor is Copy in a system with several deliveries for each event. target names the one that the copy serves.
func (k *Kernel) CopyFor(msg Msg, target string) Msg {
	msg.Attempt = 0
	if k.recorder != nil && k.recorder.wants(msg) {
		msg.Copy = k.recordCopy(msg, target)
	}
	return msg
}

// Show records a move that the model does not wait for.
func (k *Kernel) Show(delay Time, step *Step, msg Msg, from, to Place) {
	if k.recorder != nil {
		k.recordMove(delay, step, msg, from, to)
	}
}

// Note records something that happened to msg at a place. From trace.Info up, it is a line of the event log.
func (k *Kernel) Note(level trace.Level, msg Msg, at Place, text string) {
	if k.recorder != nil {
		k.Mark("", level, msg, at, text)
	}
}

// Log records a line of the event log that is about no single event.
func (k *Kernel) Log(level trace.Level, at Place, text string) { k.Note(level, Msg{}, at, text) }

// Mark is Note for something that the timeline shows.
func (k *Kernel) Mark(mark trace.Mark, level trace.Level, msg Msg, at Place, text string) {
	// A loss is always of an event, even where the ledger no longer knows its number.
	aboutTheRun := msg.Event == 0 && mark != "" && mark != trace.MarkLoss
	if k.recorder != nil && (aboutTheRun || k.recorder.wants(msg)) {
		k.recorder.Note(trace.Note{At: k.now.millis(), Level: level, Text: text, Place: k.named(at), Subject: msg.subject(), Mark: mark})
	}
}

// Fate records what became of a delivery.
func (k *Kernel) Fate(fate trace.Fate) {
	if k.recorder != nil {
		fate.At = k.now.millis()
		k.recorder.Fate(fate)
	}
}

func (k *Kernel) recordCopy(parent Msg, target string) uint32 {
	r := k.recorder
	index := parent.Event - r.followed
	for int(index) >= len(r.copies) {
		r.copies = append(r.copies, 0)
	}
	r.copies[index]++
	number := r.copies[index]
	r.Copy(trace.Copy{At: k.now.millis(), Event: int(parent.Event), Copy: int(number), Parent: int(parent.Copy), Target: target})
	return number
}

func (k *Kernel) recordMove(delay Time, step *Step, msg Msg, from, to Place) int32 {
	if !k.recorder.wants(msg) {
		return 0
	}
	token := step.Token
	if msg.Poison != 0 && (token == "event" || token == "message") {
		token = "poison"
	}
	return int32(k.recorder.Move(trace.Move{
		Start: k.now.millis(), Due: (k.now + delay).millis(), Step: step.Name, Token: token,
		From: k.named(from), To: k.named(to), Subject: msg.subject(),
	}))
}

func (k *Kernel) recordCut(move int32, cause string) {
	k.recorder.Cut(k.now.millis(), int(move), cause)
}

// EndTrace writes the last record.
func (k *Kernel) EndTrace(settled bool) {
	if k.recorder != nil {
		k.recorder.Reopen()
		k.sample()
		k.recorder.End(k.now.millis(), settled)
	}
}

func (k *Kernel) named(p Place) trace.Place {
	return trace.Place{Part: k.parts[p.part], Member: int(p.member)}
}

func (m Msg) subject() trace.Subject {
	return trace.Subject{Event: int(m.Event), Copy: int(m.Copy), Attempt: int(m.Attempt)}
}

func (t Time) millis() trace.Millis { return trace.Millis(t / Millisecond) }
