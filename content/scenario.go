package content

import (
	"errors"
	"slices"

	"github.com/pipebook/pipebook/content/source"
	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/catalog"
	"github.com/pipebook/pipebook/sim/scenario"
)

// Scenario is a valid scenario, with what its file says about how to present it.
type Scenario struct {
	scenario.Scenario
	// Ref names the scenario on a command line: its id, or the path of its file.
	Ref string `json:"-"`
	// Extends is the id of the scenario that this one starts from, if any.
	Extends string `json:"extends,omitempty"`
	// Story is paragraphs of plain text.
	Story []string `json:"story,omitempty"`
	// Group is the heading under which lists show the scenario.
	Group string `json:"group,omitempty"`
	// Compare holds the ids of scenarios that are worth seeing beside this one.
	Compare []string `json:"compare,omitempty"`
	// Focus holds the ids of the parts where the story happens, in View.
	Focus []string `json:"focus,omitempty"`
	View  string   `json:"view,omitempty"`
	// Seeds is how many seeds, from 1, give the ranges on its page.
	Seeds int `json:"seeds"`
	// Node is the file, for placing errors.
	Node *source.Node `json:"-"`
	base *Scenario
}

// Declarations returns the system that the scenario runs.
func (s *Scenario) Declarations() *sim.System {
	system, err := catalog.Lookup(s.System)
	if err != nil {
		panic("a loaded scenario has no system: " + err.Error())
	}
	return system
}

// Place turns a *scenario.Error into a *source.Error at the line that causes it. Other errors pass through.
func (s *Scenario) Place(err error) error {
	bad, ok := errors.AsType[*scenario.Error](err)
	if !ok {
		return err
	}
	if len(bad.Path) == 0 {
		// The load of the whole scenario is at fault, and the settings decide most of it.
		return s.Node.KeyAt("settings").Error(bad.Cause, bad.Fix)
	}
	inherited := bad.Path[0] != "actions" && bad.Path[0] != "expect"
	for owner := s; inherited && owner != nil; owner = owner.base {
		node := owner.Node
		for _, key := range bad.Path {
			node = node.Get(key)
		}
		if node != nil {
			return node.Error(bad.Cause, bad.Fix)
		}
	}
	return s.Node.At(bad.Path...).Error(bad.Cause, bad.Fix)
}

// Origin says who chose the value of a setting.
type Origin string

// The origins.
const (
	// Documented values come from a vendor's documentation or from the system's own description.
	Documented Origin = "documented"
	// Assumed values are pipebook's guess.
	Assumed Origin = "assumed"
	// Yours are set by the scenario or on the command line.
	Yours Origin = "yours"
)

// Value is the value that a run starts with for one setting.
type Value struct {
	Setting *sim.Setting
	Text    string
	Origin  Origin
	// Source names the document that gives a Documented value.
	Source string
}

// Values lists every setting of the system in the order of its declaration.
func (s *Scenario) Values() []Value {
	system := s.Declarations()
	values := make([]Value, len(system.Settings))
	for i := range system.Settings {
		setting := &system.Settings[i]
		preset := setting.Default(s.Preset)
		switch text, set := s.Settings[setting.Key]; {
		case set:
			values[i] = Value{setting, text, Yours, ""}
		case preset.Source != "":
			values[i] = Value{setting, preset.Value, Documented, preset.Source}
		default:
			values[i] = Value{setting, preset.Value, Assumed, ""}
		}
	}
	return values
}

// ValuesFrom is Values, but only those of one origin.
func (s *Scenario) ValuesFrom(origin Origin) []Value {
	return slices.DeleteFunc(s.Values(), func(v Value) bool { return v.Origin != origin })
}
