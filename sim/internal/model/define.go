// Package model is the frame that every system fits in. A system supplies its declarations and its wiring; this
// package adds what all systems share: traffic, fates, and running a list of timed actions.
package model

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/ledger"
)

// World is what each part of a model is given.
type World struct {
	*sim.Kernel
	Ledger *ledger.Ledger
	// Duration is when steady traffic ends.
	Duration sim.Time

	tickers []*Ticker
	stopped bool
	ended   bool
}

// Elapsed returns how long the run has lasted. One that fell quiet early has lasted its duration all the same.
func (w *World) Elapsed() sim.Time {
	if w.ended {
		return max(w.Now(), w.Duration)
	}
	return w.Now()
}

// NewWorld returns a world at time 0.
func NewWorld(seed uint64, duration sim.Time) *World {
	k := sim.NewKernel(seed)
	return &World{Kernel: k, Ledger: ledger.New(k), Duration: duration}
}

// Model is one system in one run.
type Model interface {
	// Publish sends one new event. kind is the word of a `publish` action, or "".
	Publish(kind string)
	// Do carries out one of the system's own actions.
	Do(command sim.Command)
	// Changed is called after the settings that the model was given have changed.
	Changed()
	// Down says whether a part is down, so that work which waits may be waiting for it.
	Down() bool
	// Audit reports all that the model holds. It may be called more than once, and changes nothing.
	Audit(audit *ledger.Audit)
}

// Metric is a declaration, and how to read it from a model.
type Metric[M any] struct {
	sim.Metric
	Read func(M) sim.Value
}

// Load is the size of a run under some settings, for the limit on events.
type Load struct {
	// PerEvent is how many deliveries or copies each event fans out to.
	PerEvent float64
	// PerSecond is other traffic, such as queries.
	PerSecond float64
}

// Spec describes a system. S is a struct with a field for each of its settings: the key with a capital letter, of the
// Go type that sim.Type names.
type Spec[S any, M Model] struct {
	// System holds the system's own declarations. Define adds the common ones, and the metrics.
	sim.System
	// Rate is the default of `rate`, and RatePanel its slider.
	Rate      string
	RatePanel *sim.Panel
	// Kinds are the words that `publish` takes.
	Kinds    []sim.Choice
	Measures []Metric[M]
	New      func(*World, *S) M
	// Check, Load and Slots are optional. Check returns the key of a setting that conflicts with another.
	Check func(*S) (key string, problem *sim.Problem)
	Load  func(*S) Load
	// Slots returns the highest sim.Metric.Slot that a run has.
	Slots func(*S) int
}

// Definition is a system that is ready to run.
type Definition struct {
	sim.System
	// Presets holds the parsed values of each preset. They are shared, so clone before changing.
	Presets map[string]sim.Values
	// Examine checks settings against each other, and returns their load.
	Examine func(sim.Values) (load Load, key string, problem *sim.Problem)
	start   func(*Run, sim.Values)
}

// Define completes a system.
func Define[S any, M Model](spec Spec[S, M]) *Definition {
	d := &Definition{System: spec.System}
	d.Settings = slices.Concat(trafficSettings(spec.Rate, spec.RatePanel), spec.Settings)
	d.Actions = slices.Concat(trafficActions(spec.Kinds), spec.Actions)
	for _, metric := range commonMetrics {
		d.Metrics = append(d.Metrics, metric.Metric)
	}
	for _, metric := range spec.Measures {
		d.Metrics = append(d.Metrics, metric.Metric)
	}
	d.Presets = map[string]sim.Values{}
	for _, preset := range sim.Presets {
		d.Presets[preset] = d.Preset(preset)
	}
	bind := binder[S](spec.Settings)
	d.Examine = func(values sim.Values) (load Load, key string, problem *sim.Problem) {
		settings := bind(new(S), values)
		load = Load{PerEvent: 1}
		if spec.Load != nil {
			load = spec.Load(settings)
		}
		if spec.Check != nil {
			key, problem = spec.Check(settings)
		}
		return load, key, problem
	}
	d.start = func(r *Run, values sim.Values) {
		settings := bind(new(S), values)
		m := spec.New(r.World, settings)
		r.model, r.rebind = m, func() { bind(settings, values) }
		for i := range spec.Measures {
			if metric := &spec.Measures[i]; metric.Slot == 0 || metric.Slot <= spec.Slots(settings) {
				r.measure(&metric.Metric, func() sim.Value { return metric.Read(m) })
			}
		}
	}
	return d
}

// Bind returns the settings struct of a system for some values. A sim.Rule uses it.
func Bind[S any](declared []sim.Setting, values sim.Values) *S {
	return binder[S](declared)(new(S), values)
}

func binder[S any](declared []sim.Setting) func(*S, sim.Values) *S {
	fields := make([][]int, len(declared))
	for i, setting := range declared {
		field, found := reflect.TypeFor[S]().FieldByName(strings.ToUpper(setting.Key[:1]) + setting.Key[1:])
		if !found {
			panic("setting " + setting.Key + " has no field")
		}
		fields[i] = field.Index
	}
	return func(settings *S, values sim.Values) *S {
		target := reflect.ValueOf(settings).Elem()
		for i := range declared {
			target.FieldByIndex(fields[i]).Set(reflect.ValueOf(values[declared[i].Key]))
		}
		return settings
	}
}
