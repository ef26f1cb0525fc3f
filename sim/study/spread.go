package study

import (
	"slices"

	"github.com/pipebook/pipebook/sim/scenario"
)

// Spread is how a metric varies over runs. Each figure is the value of some run: percentiles are by nearest rank.
type Spread struct {
	Min    float64 `json:"min"`
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
	Max    float64 `json:"max"`
	// Missing counts the runs in which the metric had no value. They are in none of the figures.
	Missing int `json:"missing,omitempty"`
}

// Tally gathers the metrics of runs, so that the results need not be kept. The zero Tally is empty.
type Tally struct {
	Runs    int
	numbers map[string][]float64
	words   map[string][]string
}

// Add counts one run.
func (t *Tally) Add(result *scenario.Result) {
	if t.Runs++; t.numbers == nil {
		t.numbers, t.words = map[string][]float64{}, map[string][]string{}
	}
	for name, value := range result.Metrics {
		switch value := value.(type) {
		case float64:
			t.numbers[name] = append(t.numbers[name], value)
		case string:
			if place, known := slices.BinarySearch(t.words[name], value); !known {
				t.words[name] = slices.Insert(t.words[name], place, value)
			}
		}
	}
}

// Spreads returns the spread of each metric that was a number in some run.
func (t *Tally) Spreads() map[string]Spread {
	spreads := make(map[string]Spread, len(t.numbers))
	for name, values := range t.numbers {
		slices.Sort(values)
		percentile := func(percent int) float64 { return values[(len(values)*percent+99)/100-1] }
		spreads[name] = Spread{values[0], percentile(50), percentile(95), percentile(100), t.Runs - len(values)}
	}
	return spreads
}

// Words returns the values that a text metric took, sorted.
func (t *Tally) Words(metric string) []string { return t.words[metric] }
