package sim

import (
	"math"

	"github.com/pipebook/pipebook/sim/trace"
)

// A model does not report changes of state. It registers probes, and the kernel reads them at the end of each
// instant and records the differences. The trace then cannot drift from the model, and a run that is not recorded
// pays nothing.

// gaugedMembers is how many members of a pool have gauges. No stage can draw more.
const gaugedMembers = 60

// Value is the value of a gauge or a metric.
type Value = trace.Value

// Null is the value of a metric that has none.
var Null = Value{Kind: trace.Null}

// Int returns a count as a Value.
func Int(n int) Value { return Value{Number: float64(n)} }

// Number returns x as a Value, rounded to three decimals.
func Number(x float64) Value { return Value{Number: math.Round(x*1000) / 1000} }

// Text returns words as a Value.
func Text(text string) Value { return Value{Kind: trace.Words, Text: text} }

// Flag returns 1 or 0.
func Flag(on bool) Value {
	if on {
		return Int(1)
	}
	return Int(0)
}

// probe has one of three readers. Wrapping two in the third would double the calls of a recorded run, and in
// WebAssembly calls are most of its time.
type probe struct {
	variable   int
	read       func() Value
	count      func() int
	readMember func(member int) Value
	member     int
	last       Value
}

type poolProbe struct {
	pool       Place
	key, label string
	size       func() int
	read       func(member int) Value
	members    int
}

// Watch records a variable of the trace from now on. A gauge has a place; a metric or a setting has none.
func (k *Kernel) Watch(class trace.Class, at Place, key, label string, read func() Value) {
	k.addProbe(class, at, key, label, probe{read: read})
}

func (k *Kernel) addProbe(class trace.Class, at Place, key, label string, p probe) {
	if r := k.recorder; r != nil && r.followed == 0 {
		p.variable = r.Define(class, key, k.named(at), label)
		r.probes = append(r.probes, p)
	}
}

// Setting records the value of a setting. It is written with the next sample.
func (k *Kernel) Setting(key, label, value string) {
	r := k.recorder
	if r == nil {
		return
	}
	if r.settings[key] == 0 {
		r.settings[key] = r.Define(trace.Setting, key, trace.Place{}, label)
	}
	r.Change(r.settings[key], Null, Text(value))
}

// Gauge records a gauge of a part. docs/trace.md lists the keys that a stage draws.
func (k *Kernel) Gauge(at Place, key, label string, read func() Value) {
	k.Watch(trace.Gauge, at, key, label, read)
}

// Count is Gauge for a whole number.
func (k *Kernel) Count(at Place, key, label string, read func() int) {
	k.addProbe(trace.Gauge, at, key, label, probe{count: read})
}

// MemberGauge records a gauge for each member of a pool. size must never fall.
func (k *Kernel) MemberGauge(pool Place, key, label string, size func() int, read func(member int) Value) {
	if r := k.recorder; r != nil && r.followed == 0 {
		r.pools = append(r.pools, &poolProbe{pool: pool, key: key, label: label, size: size, read: read})
	}
}

// Sample records the variables that have changed.
func (k *Kernel) Sample() {
	if k.Recording() {
		k.sample()
	}
}

func (k *Kernel) sample() {
	r := k.recorder
	for _, p := range r.pools {
		for size := min(p.size(), gaugedMembers); p.members < size; p.members++ {
			k.addProbe(trace.Gauge, p.pool.Member(p.members), p.key, p.label, probe{readMember: p.read, member: p.members})
		}
	}
	for i := range r.probes {
		p := &r.probes[i]
		var value Value
		switch {
		case p.count != nil:
			value.Number = float64(p.count())
		case p.readMember != nil:
			value = p.readMember(p.member)
		default:
			value = p.read()
		}
		if value.Number != p.last.Number || value.Kind != p.last.Kind || value.Kind == trace.Words && value.Text != p.last.Text {
			r.Change(p.variable, p.last, value)
			p.last = value
		}
	}
	r.WriteChanges(k.now.millis())
}
