package sim_test

import (
	"strings"
	"testing"

	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/catalog"
)

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		kind        sim.Type
		typed, tidy string
	}{
		{sim.TypeTime, " 3 S ", "3s"}, {sim.TypeTime, "0.25", "250ms"}, {sim.TypeTime, "1h 30 min", "1h30m"}, {sim.TypeTime, "72h", "3d"},
		{sim.TypeShare, "7 %", "0.07"}, {sim.TypeRate, "50 / H", "50/h"}, {sim.TypeRate, "1.2/s", "1.2"},
		{sim.TypeSwitch, "True", "true"}, {sim.TypeSwitch, "OFF", "false"}, {sim.TypeCount, "1e3", "1000"},
		{sim.TypeCount, "Forever", "forever"}, {sim.TypeSplit, "5 / 5 / 0", "5/5/0"},
	} {
		setting := sim.Setting{Type: c.kind, Word: "forever"}
		if value, err := setting.Parse(c.typed); err != nil || setting.Format(value) != c.tidy {
			t.Errorf("%q reads as %v, error %v; want %s", c.typed, value, err, c.tidy)
		}
	}
}

func TestABadValueNamesItsCauseOrItsFix(t *testing.T) {
	for _, c := range []struct {
		kind        sim.Type
		typed, says string
	}{
		{sim.TypeTime, "0,5s", "decimal point"}, {sim.TypeTime, "-3s", "negative"}, {sim.TypeTime, "3 weeks", "such as 250ms"}, {sim.TypeTime, "", "empty"},
		{sim.TypeShare, "10", "percentage"}, {sim.TypeNumber, "NaN", "not a number"}, {sim.TypeRate, "5/ms", "1/min"},
		{sim.TypeCount, "0", "write forever"}, {sim.TypeCount, "-1", "write forever"}, {sim.TypeCount, "2.5", "whole number"}, {sim.TypeCount, "11", "1 to 10"},
		{sim.TypeSwitch, "yes", "true, false"}, {sim.TypeSplit, "5/5", "three counts"},
	} {
		setting := sim.Setting{Type: c.kind, Min: "1", Max: "10", Word: "forever"}
		if _, err := setting.Parse(c.typed); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: the error %v does not say %q", c.typed, err, c.says)
		}
	}
}

func TestEverySettingAndMetricIsDescribed(t *testing.T) {
	for _, system := range catalog.Systems() {
		for _, s := range system.Settings {
			if s.Label == "" || s.Group == "" || !strings.HasSuffix(s.Doc, ".") {
				t.Errorf("%s setting %s needs a label, a group and a sentence", system.Name, s.Key)
			}
		}
		for _, m := range system.Metrics {
			if m.Label == "" || m.Group == "" || !strings.HasSuffix(m.Doc, ".") {
				t.Errorf("%s metric %s needs a label, a group and a sentence", system.Name, m.Name)
			}
		}
	}
}

// The demo's times are slowed for the eye, so each one that we chose must be chosen again.
func TestThePipelineInheritsNoDemoTimeInProduction(t *testing.T) {
	system, err := catalog.Lookup("pipeline")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range system.Settings {
		if s.Type == sim.TypeTime && s.Demo.Source == "" && s.Production.Value == "" {
			t.Errorf("%s has no production value", s.Key)
		}
	}
}
