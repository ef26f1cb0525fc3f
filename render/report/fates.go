package report

import (
	"strings"

	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/sim/trace"
)

const (
	delivered = "delivered"
	// leastWidth keeps one loss in a thousand visible, in hundredths of the bar.
	leastWidth = 1.5
)

var fateNames = []string{delivered, "rejected", "deadLettered", "stranded", "dropped", "lost"}

// Fate is one of the ends that a delivery can meet, and how many met it.
type Fate struct {
	Value
	Count float64
	// X and Width place it on a bar, as percentages.
	X, Width string
	// Example is the first delivery that met it, on the scenario's own page.
	Example *trace.Fate
}

// Fates returns every fate, in the order in which the ledger tries them.
func (r *Run) Fates() []Fate {
	owed, _ := r.Result.Metrics["owed"].(float64)
	fates, widths, total := make([]Fate, len(fateNames)), make([]float64, len(fateNames)), 0.0
	for i, name := range fateNames {
		fates[i].Value = r.Value(name)
		if fates[i].Count, _ = r.Result.Metrics[name].(float64); fates[i].Count > 0 {
			widths[i] = max(leastWidth, 100*fates[i].Count/owed)
			total += widths[i]
		}
	}
	x := 0.0
	for i, width := range widths {
		if width > 0 {
			fates[i].X, fates[i].Width = draw.Number(100*x/total)+"%", draw.Number(100*width/total)+"%"
			x += width
		}
	}
	return fates
}

// Finding is a short phrase about a run, such as "6 lost".
type Finding struct{ Text, Tone string }

// Findings says in a few words what went wrong in the recorded run, or that nothing did.
func (r *Run) Findings() []Finding {
	var findings []Finding
	for _, fate := range r.Fates() {
		if fate.Count > 0 && fate.Name != delivered {
			findings = append(findings, Finding{fate.Text + " " + strings.ToLower(fate.Label), fate.Name})
		}
	}
	if owed := r.Value("owed"); findings == nil {
		findings = append(findings, Finding{owed.Text + " of " + owed.Text + " delivered", delivered})
	}
	switch duplicates := r.Value("duplicates").Text; duplicates {
	case "0":
	case "1":
		findings = append(findings, Finding{"1 duplicate", "duplicate"})
	default:
		findings = append(findings, Finding{duplicates + " duplicates", "duplicate"})
	}
	return findings
}

func (r *Run) fatesWithExamples(recorded *trace.Trace) []Fate {
	fates := r.Fates()
	for i := range fates {
		for _, met := range recorded.Fates {
			if met.Fate == fates[i].Name && met.Fate != delivered {
				fates[i].Example = &met
				break
			}
		}
	}
	return fates
}
