package pipeline_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/pipebook/pipebook/sim/scenario"
	"github.com/pipebook/pipebook/sim/trace"
)

type recording struct {
	*trace.Trace
	t *testing.T
}

// record runs the demo preset with no steady traffic and all clients on the first brokers, and then settings, as in
// "rate=2 lag=1s" or "preset=production". An action is "2s kill e1-b1" or "2s rate=0".
func record(t *testing.T, settings string, actions ...string) recording {
	t.Helper()
	s := scenario.Scenario{System: "pipeline", Duration: "10s", Settings: pairs("rate=0 readPath=off podPins=1/0/0 consumerPins=1/0/0 " + settings)}
	s.Preset = s.Settings["preset"]
	delete(s.Settings, "preset")
	for _, action := range actions {
		at, what, _ := strings.Cut(action, " ")
		if strings.Contains(what, "=") {
			s.Actions = append(s.Actions, scenario.Action{At: at, Set: pairs(what)})
		} else {
			s.Actions = append(s.Actions, scenario.Action{At: at, Do: what})
		}
	}
	var data bytes.Buffer
	result, err := scenario.Record(t.Context(), s, &data)
	if err != nil || !result.OK {
		t.Fatalf("%+v, error %v", result, err)
	}
	decoded, err := trace.Decode(data.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return recording{decoded, t}
}

func pairs(text string) map[string]string {
	settings := map[string]string{}
	for _, pair := range strings.Fields(text) {
		key, value, _ := strings.Cut(pair, "=")
		settings[key] = value
	}
	return settings
}

// moves returns those of one step that start at a part whose id begins with from.
func (r recording) moves(step, from string) (moves []trace.Move) {
	for _, m := range r.Moves {
		if m.Step == step && strings.HasPrefix(m.From.Part, from) {
			moves = append(moves, m)
		}
	}
	return moves
}

func (r recording) gauge(part, key string, at trace.Millis) any {
	return r.Gauge(trace.Place{Part: part}, key).At(at).Any()
}

// wantAt checks metrics at a moment, given as in "lost=0 writer=e1-1".
func (r recording) wantAt(moment trace.Millis, metrics string) {
	r.t.Helper()
	for name, want := range pairs(metrics) {
		if r.Metric(name) == nil {
			r.t.Fatalf("there is no metric %s", name)
		}
		equal(r.t, name, r.Metric(name).At(moment).Any(), want)
	}
}

func (r recording) want(metrics string) {
	r.t.Helper()
	r.wantAt(r.End, metrics)
}

func equal(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

func each[R, T any](records []R, read func(R) T) (values []T) {
	for _, record := range records {
		values = append(values, read(record))
	}
	return values
}

func starts(moves []trace.Move) []trace.Millis {
	return each(moves, func(m trace.Move) trace.Millis { return m.Start })
}

func targets(moves []trace.Move) []string {
	return each(moves, func(m trace.Move) string { return m.To.Part })
}

func events(moves []trace.Move) []int { return each(moves, func(m trace.Move) int { return m.Event }) }

func attempts(moves []trace.Move) []int {
	return each(moves, func(m trace.Move) int { return m.Attempt })
}
