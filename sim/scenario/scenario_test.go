package scenario_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pipebook/pipebook/sim/scenario"
)

func run(tb testing.TB, s scenario.Scenario) *scenario.Result {
	tb.Helper()
	result, err := scenario.Run(tb.Context(), s)
	if err != nil {
		tb.Fatal(err)
	}
	for _, check := range result.Checks {
		if !check.OK {
			tb.Fatalf("%s: %s", check.Name, check.Detail)
		}
	}
	return result
}

func record(t *testing.T, s scenario.Scenario) (*scenario.Result, []byte) {
	t.Helper()
	var data bytes.Buffer
	result, err := scenario.Record(t.Context(), s, &data)
	if err != nil {
		t.Fatal(err)
	}
	return result, data.Bytes()
}

type settings = map[string]string

func TestBadInputIsRefusedWithItsPlaceAndAFix(t *testing.T) {
	for _, c := range []struct {
		s    scenario.Scenario
		says string
	}{
		{scenario.Scenario{Preset: "prod"}, "production"},
		{scenario.Scenario{Settings: settings{"redeliveryDely": "1s"}}, "redeliveryDelay"},
		{scenario.Scenario{Settings: settings{"rate": "1", "Rate": "2"}}, "given twice"},
		{scenario.Scenario{Settings: settings{"kedaMin": "20"}}, "settings.kedaMin: kedaMin (20) is above kedaMax (10)"},
		{scenario.Scenario{Settings: settings{"consumers": "10001"}}, "0 to 10000"},
		{scenario.Scenario{Settings: settings{"rate": "1000000"}, Duration: "1h"}, "the limit for a run is 100000000"},
		{scenario.Scenario{Duration: "61d"}, "duration: the run would pass the limit of 60 simulated days"},
		{scenario.Scenario{Actions: make([]scenario.Action, scenario.MaxActions+1)}, "limit of 10000"},
		{scenario.Scenario{Actions: []scenario.Action{{At: "1s", Do: "kill e1-b4"}}}, "actions.0.do"},
		{scenario.Scenario{Actions: []scenario.Action{{Do: "publish"}}}, "has no time"},
		{scenario.Scenario{Actions: []scenario.Action{{At: "1s", Set: settings{"hpaSync": "1s"}}}}, "cannot change during a run"},
		{scenario.Scenario{Expect: []string{"lost == 0", "lots == 0"}}, "expect.1"},
	} {
		c.s.System = "pipeline"
		_, err := scenario.Run(t.Context(), c.s)
		if bad, ok := errors.AsType[*scenario.Error](err); !ok || bad.Fix == "" || !strings.Contains(bad.Error(), c.says) {
			t.Errorf("the error %v has no fix, or does not say %q", err, c.says)
		}
	}
}

func TestARecordingHasALowerLimit(t *testing.T) {
	s := scenario.Scenario{System: "pipeline", Settings: settings{"rate": "1000"}}
	if _, err := scenario.Record(t.Context(), s, io.Discard); scenario.Validate(s) != nil || err == nil || !strings.Contains(err.Error(), "50000") {
		t.Errorf("error %v", err)
	}
}

func TestEndlessWorkStopsAtTheStepBudget(t *testing.T) {
	_, err := scenario.Run(t.Context(), scenario.Scenario{
		System: "pipeline", Preset: "production", Duration: "1s", Drain: "59d", Settings: settings{"poisonApi": "1", "maxDeliveryAttempts": "forever"},
	})
	if bad, ok := errors.AsType[*scenario.Error](err); !ok || !strings.Contains(bad.Cause, "repeats without end") {
		t.Errorf("error %v", err)
	}
}

func TestACancelledRunStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := scenario.Run(ctx, steadyPipeline(50_000_000)); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func TestAMetricWithNoValueFailsEveryExpectation(t *testing.T) {
	result, err := scenario.Run(t.Context(), scenario.Scenario{
		System: "pipeline", Settings: settings{"rate": "0"}, Expect: []string{"latencyMaxSeconds >= 0", "latencyMaxSeconds != 1"},
	})
	if err != nil || result.OK || result.Metrics["latencyMaxSeconds"] != nil {
		t.Fatalf("%+v, error %v", result, err)
	}
	for _, check := range result.Checks[len(result.Checks)-2:] {
		if check.OK || check.Detail != "latencyMaxSeconds has no value" {
			t.Errorf("%+v", check)
		}
	}
}

func TestActingOnALiveRunGivesTheRecordingOfThatScenario(t *testing.T) {
	s := scenario.Scenario{System: "pipeline", Actions: []scenario.Action{{At: "30s", Do: "restore e1"}}}
	outage := scenario.Action{At: "20s", Do: "outage e1"}
	var streamed bytes.Buffer
	live, err := scenario.Start(s, &streamed)
	if err != nil {
		t.Fatal(err)
	}
	_, err = live.Advance(t.Context(), 20*time.Second)
	if live.Act(scenario.Action{At: "19s", Do: "publish"}) == nil {
		t.Error("an action in the past was accepted")
	}
	err = errors.Join(err, live.Act(outage))
	done, advanceErr := live.Advance(t.Context(), time.Hour)
	if err = errors.Join(err, advanceErr); err != nil || !done {
		t.Fatalf("done %v, error %v", done, err)
	}
	s.Actions = append(slices.Clip(s.Actions), outage)
	if _, recorded := record(t, s); !bytes.Equal(recorded, streamed.Bytes()) {
		t.Error("the traces differ")
	}
}

func TestProductionSustains500EventsASecond(t *testing.T) {
	if backlog := run(t, steadyPipeline(30_000)).Metrics["maxBacklog"].(float64); backlog > 500 {
		t.Errorf("the backlog reached %v", backlog)
	}
}

func TestTheBaselineTraceIsSmall(t *testing.T) {
	_, data := record(t, scenario.Scenario{System: "pipeline", Seed: scenario.DefaultSeed, Settings: settings{"rate": "2", "readPath": "off"}})
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, err := zipper.Write(data)
	if err = errors.Join(err, zipper.Close()); err != nil || packed.Len() > 30_000 {
		t.Errorf("%d bytes gzipped, error %v", packed.Len(), err)
	}
	t.Logf("%d bytes gzipped", packed.Len())
}
