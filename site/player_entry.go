package site

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/pipebook/pipebook/content"
	"github.com/pipebook/pipebook/sim"
)

// playerEntry is a scenario or a tour step as the player lists it. Times are in seconds.
type playerEntry struct {
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	Summary  string          `json:"summary,omitempty"`
	Group    string          `json:"group,omitempty"`
	Script   playerScript    `json:"script"`
	Trace    string          `json:"trace"`
	Page     string          `json:"page,omitempty"`
	View     string          `json:"view,omitempty"`
	Focus    []string        `json:"focus,omitempty"`
	Compare  []string        `json:"compare,omitempty"`
	Speed    float64         `json:"speed,omitempty"`
	Callouts []playerCallout `json:"callouts,omitempty"`
}

// playerScript is what the live engine needs to make the same run again.
type playerScript struct {
	System   string            `json:"system"`
	Preset   string            `json:"preset"`
	Seed     uint64            `json:"seed"`
	Duration float64           `json:"duration"`
	Drain    string            `json:"drain,omitempty"`
	Settings map[string]string `json:"settings,omitempty"`
	Actions  []playerAction    `json:"actions,omitempty"`
}

type playerAction struct {
	At  float64           `json:"at"`
	Do  string            `json:"do,omitempty"`
	Set map[string]string `json:"set,omitempty"`
}

type playerCallout struct {
	At    float64 `json:"at"`
	Until float64 `json:"until,omitempty"`
	Part  string  `json:"part"`
	Text  string  `json:"text"`
}

func (b *builder) scenarioEntry(s *content.Scenario) (playerEntry, error) {
	entry := playerEntry{
		ID: s.ID, Title: cmp.Or(s.Title, s.ID), Summary: s.Summary, Group: s.Group,
		Page: "/scenarios/" + s.ID, View: s.View, Focus: s.Focus, Compare: s.Compare,
	}
	var scriptErr, traceErr error
	entry.Script, scriptErr = scriptOf(s)
	entry.Trace, traceErr = b.traceURL(s.ID)
	return entry, errors.Join(scriptErr, traceErr)
}

func (b *builder) tourEntry(step *content.Tour) (playerEntry, error) {
	entry, err := b.scenarioEntry(&step.Scenario)
	if err != nil {
		return entry, err
	}
	entry.Page, entry.Speed = b.sectionURL(step.Section), step.Speed
	// A project that leaves out the built-in chapters keeps the steps, without their links.
	if step.Section != "" && entry.Page == "" && b.content.Site.Include != content.IncludeScenarios {
		return entry, step.Node.At("section").Error("the manual has no section "+strconv.Quote(step.Section), "give the id of a heading")
	}
	for _, callout := range step.Callouts {
		entry.Callouts = append(entry.Callouts, playerCallout{callout.At.Seconds(), callout.Until.Seconds(), callout.Part, callout.Text})
	}
	return entry, nil
}

// scriptOf spells each setting as it is declared, so that a reader's change of it takes its place.
func scriptOf(s *content.Scenario) (playerScript, error) {
	system := s.Declarations()
	var errs []error
	seconds := func(text string) float64 {
		time, err := sim.ParseTime(text)
		errs = append(errs, err)
		return time.Seconds()
	}
	declared := func(settings map[string]string) map[string]string {
		renamed := make(map[string]string, len(settings))
		for key, value := range settings {
			setting, err := system.Setting(key)
			if errs = append(errs, err); err == nil {
				renamed[setting.Key] = value
			}
		}
		return renamed
	}
	script := playerScript{
		System: system.Name, Preset: strings.ToLower(cmp.Or(s.Preset, sim.Demo)), Seed: s.Seed,
		Duration: seconds(cmp.Or(s.Duration, "60s")), Drain: s.Drain, Settings: declared(s.Settings),
	}
	for _, action := range s.Actions {
		script.Actions = append(script.Actions, playerAction{seconds(action.At), action.Do, declared(action.Set)})
	}
	return script, errors.Join(errs...)
}
