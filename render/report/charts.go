package report

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/pipebook/pipebook/render/chart"
	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/sim/trace"
)

const (
	// chartWidth is half of a page, less the padding of a panel.
	chartWidth  = 500
	chartHeight = 140
	// maxMarks keeps a scenario of thousands of actions from painting its charts over.
	maxMarks = 40
)

// Chart is some metrics over time, laid out for a desktop and for a phone.
type Chart struct {
	Title        string
	Wide, Narrow template.HTML
}

// charts draws each chart that the system declares, without the metrics that never left 0, unless all its lines are level.
func (r *Run) charts(recorded *trace.Trace, actions []Action) []Chart {
	var plots []*chart.Plot
	for _, metric := range r.Scenario.Declarations().Metrics {
		variable := recorded.Metric(metric.Name)
		if metric.Chart == "" || variable == nil {
			continue
		}
		points, peak := steps(variable)
		if peak == 0 {
			continue
		}
		at := slices.IndexFunc(plots, func(p *chart.Plot) bool { return p.Title == metric.Chart })
		if at < 0 {
			at, plots = len(plots), append(plots, &chart.Plot{
				Title: metric.Chart, Height: chartHeight, Marks: marks(actions),
				X: chart.Axis{Time: true, Max: recorded.End.Seconds()}, Y: chart.Axis{Label: metric.Unit, Whole: true},
			})
		}
		plot := plots[at]
		plot.Series = append(plot.Series, chart.Series{Label: metric.Label, Points: points, Step: true})
		plot.Y.Whole = plot.Y.Whole && !slices.ContainsFunc(points, func(p chart.Point) bool { return p.Y-math.Floor(p.Y) > 0 })
		plot.Description += fmt.Sprintf("%s peaks at %s and ends at %s. ",
			metric.Label, Format(&metric, peak), Format(&metric, variable.At(recorded.End).Any()))
	}
	plots = slices.DeleteFunc(plots, isLevel)
	charts := make([]Chart, len(plots))
	for i, plot := range plots {
		plot.Series[0].Area = len(plot.Series) == 1
		plot.Description = strings.TrimSpace(plot.Description)
		// The SVG writer escapes every text that it is given.
		charts[i] = Chart{plot.Title, template.HTML(plot.Draw(chartWidth).String()), template.HTML(plot.Draw(draw.Narrow).String())}
	}
	return charts
}

func isLevel(plot *chart.Plot) bool {
	for _, series := range plot.Series {
		if slices.ContainsFunc(series.Points, func(p chart.Point) bool { return cmp.Compare(p.Y, series.Points[0].Y) != 0 }) {
			return false
		}
	}
	return true
}

func steps(variable *trace.Variable) (points []chart.Point, peak float64) {
	if len(variable.Points) == 0 || variable.Points[0].At > 0 {
		points = append(points, chart.Point{})
	}
	for _, point := range variable.Points {
		y := math.NaN()
		if point.Value.Kind == trace.Numeric {
			y, peak = point.Value.Number, max(peak, point.Value.Number)
		}
		points = append(points, chart.Point{X: point.At.Seconds(), Y: y})
	}
	return points, peak
}

func marks(actions []Action) []chart.Mark {
	var all []chart.Mark
	for _, action := range actions[:min(len(actions), maxMarks)] {
		all = append(all, chart.Mark{X: action.Seconds, Label: action.Text, Tone: cmp.Or(action.Tone, "accent")})
	}
	return all
}
