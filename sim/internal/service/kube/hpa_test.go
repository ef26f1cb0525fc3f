package kube_test

import (
	"testing"

	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/service/kube"
)

// The figures in this file are those of Kubernetes' own tests (replica_calculator_test.go and horizontal_test.go in
// pkg/controller/podautoscaler) and of its guide to the HPA.

const now = sim.Day

func TestRecommend(t *testing.T) {
	for _, c := range []struct {
		current       int
		total, target float64
		want          int
	}{
		{3, 8600, 2150, 4}, {5, 8600, 2867, 3}, {3, 8600, 2900, 3}, {4, 20166, 5000, 4},
		// Ours: exactly at the tolerance either way, and a quotient that floating point puts just above 30.
		{2, 11, 5, 2}, {10, 45, 5, 10}, {1, 21, 0.7, 30},
		// One value for each pod, ready or not.
		{3, 20000 + 10000 + 30000, 15000, 4}, {5, 5 * 12000, 20000, 3}, {3, 20000 + 21000 + 21000, 20000, 3}, {3, 50000 + 10000 + 30000, 15000, 6},
	} {
		hpa := kube.HPA{Target: c.target, Tolerance: 0.1}
		if got := hpa.Recommend(c.current, c.total); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// past reads pairs of an age in seconds and a value.
func past(pairs ...int) (samples []kube.Sample) {
	for i := 0; i < len(pairs); i += 2 {
		samples = append(samples, kube.Sample{At: now - sim.Time(pairs[i])*sim.Second, Value: pairs[i+1]})
	}
	return samples
}

func TestPoliciesLimitAStep(t *testing.T) {
	pods := func(n int, seconds sim.Time) kube.Policy { return kube.Policy{Value: n, Period: seconds * sim.Second} }
	percent := func(n int, seconds sim.Time) kube.Policy {
		return kube.Policy{Percent: true, Value: n, Period: seconds * sim.Second}
	}
	rules := func(selection string, policies ...kube.Policy) kube.Rules {
		return kube.Rules{Select: selection, Policies: policies}
	}
	grown, shrunk := past(100, 1, 60, 5, 20, 9), past(100, -2, 60, -4, 20, -6)
	for _, c := range []struct {
		current, desired, least int
		rules                   kube.Rules
		changes                 []kube.Sample
		want                    int
	}{
		{10, 50, 1, rules("max", percent(100, 15), pods(4, 15)), nil, 20},
		{3, 1000, 1, rules("max", percent(1, 60)), nil, 4},
		{10, 500, 1, rules("max", pods(100, 60), percent(100, 60)), nil, 110},
		{10, 50, 1, rules("max", percent(200, 60)), nil, 30},
		{100, 2, 1, rules("max", pods(2, 60), percent(1, 60)), nil, 98},
		{10, 2, 5, rules("max", percent(100, 60)), nil, 5},
		{100, 500, 1, rules("max", pods(150, 120)), grown, 235},
		{100, 500, 1, rules("max", percent(200, 120)), grown, 255},
		{100, 500, 1, rules("max", pods(5, 120)), grown, 100},
		{100, 0, 1, rules("max", percent(50, 120)), shrunk, 56},
		{5, 1, 1, rules("min", pods(2, 60), percent(50, 60)), nil, 3},
		{80, 10, 1, rules("max", pods(4, 60), percent(10, 60)), nil, 72},
		{72, 10, 1, rules("max", pods(4, 60), percent(10, 60)), nil, 64},
		{10, 50, 1, rules("disabled", pods(4, 60)), nil, 10},
	} {
		hpa := kube.HPA{Min: c.least, Max: 1000, Growth: kube.Behavior, Up: c.rules, Down: c.rules}
		if got := hpa.Limit(c.current, c.desired, c.changes, now); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestWithNoBehaviorAnHPADoublesOrGrowsToFour(t *testing.T) {
	hpa := kube.HPA{Min: 1, Max: 2000, Growth: kube.NoBehavior}
	for current, want := range map[int]int{1: 4, 3: 6} {
		if got := hpa.Limit(current, 1000, nil, now); got != want {
			t.Errorf("from %d: got %d, want %d", current, got, want)
		}
	}
}

func TestStabilize(t *testing.T) {
	for _, c := range []struct {
		current, recommended int
		history              []kube.Sample
		up, down             sim.Time
		want                 int
	}{
		{100, 3, past(120, 4, 60, 5), 0, 180, 5},
		{1, 7, past(120, 4, 60, 5), 300, 0, 4},
		{100, 3, past(600, 10, 60, 4, 120, 5, 540, 9), 0, 180, 5},
		{1, 100, past(6000, 10, 60, 6, 120, 5, 180, 9), 300, 0, 5},
		{1, 3, past(120, 4, 60, 5), 0, 300, 3},
	} {
		hpa := kube.HPA{Growth: kube.Behavior, Up: kube.Rules{Window: c.up * sim.Second}, Down: kube.Rules{Window: c.down * sim.Second}}
		if got := hpa.Stabilize(c.current, c.recommended, c.history, now); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
