package main

import (
	"github.com/pipebook/pipebook/sim/scenario"
	"github.com/pipebook/pipebook/sim/study"
)

// outcome gathers the runs of one scenario.
type outcome struct {
	subject
	runs      []verdict
	unsettled []uint64
	// first is the whole of the first run.
	first   *scenario.Result
	tally   study.Tally
	spreads map[string]study.Spread
	words   map[string][]string
}

// verdict is one run and the checks that it failed.
type verdict struct {
	seed   uint64
	broken []scenario.Check
}

// add counts one of so many runs. After the last, it keeps only the spreads.
func (o *outcome) add(result *scenario.Result, total int) {
	run := verdict{seed: result.Seed}
	for _, check := range result.Checks {
		if !check.OK {
			run.broken = append(run.broken, check)
		}
	}
	if o.runs = append(o.runs, run); o.first == nil {
		o.first = result
	}
	if !result.Settled {
		o.unsettled = append(o.unsettled, result.Seed)
	}
	if o.tally.Add(result); len(o.runs) == total {
		o.spreads, o.words = o.tally.Spreads(), map[string][]string{}
		for name := range result.Metrics {
			o.words[name] = o.tally.Words(name)
		}
		o.tally = study.Tally{}
	}
}

func countRuns(outcomes []*outcome) (runs, broken int) {
	for _, o := range outcomes {
		for _, run := range o.runs {
			if runs++; len(run.broken) > 0 {
				broken++
			}
		}
	}
	return runs, broken
}
