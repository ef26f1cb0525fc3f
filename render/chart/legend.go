package chart

import "github.com/pipebook/pipebook/render/draw"

// entry is one item of a legend. Its class paints a line, or a patch.
type entry struct {
	label, class string
	patch        bool
}

func (p Plot) legend() []entry {
	var entries []entry
	add := func(e entry) {
		if e.label != "" {
			entries = append(entries, e)
		}
	}
	for i, series := range p.Series {
		class := "d-series " + p.tone(i)
		if series.Dashed {
			class += " d-dashed"
		}
		add(entry{label: series.Label, class: class})
		add(entry{label: series.BandLabel, class: "d-wash " + p.tone(i), patch: true})
	}
	for _, level := range p.Levels {
		add(entry{label: level.Label, class: "d-thin d-dashed " + draw.Tone(level.Tone)})
	}
	return entries
}

// drawLegend starts a chart with the label of its y axis and then the entries, and returns the y below them.
func drawLegend(s *draw.SVG, yLabel string, entries []entry) float64 {
	const rowHeight, sample, gap = 19, 20, 16
	if yLabel == "" && len(entries) == 0 {
		return 0
	}
	at := draw.Pt(0, rowHeight/2)
	if yLabel != "" {
		font := draw.Bold(12)
		at.X = s.Text("", at, font, draw.Start, font.Fit(yLabel, s.Bounds.W)).Right() + gap
	}
	for _, e := range entries {
		label := labelFont.Fit(e.label, s.Bounds.W-sample)
		if at.X > 0 && at.X+sample+labelFont.Width(label) > s.Bounds.W {
			at = draw.Pt(0, at.Y+rowHeight)
		}
		if e.patch {
			s.Rect(e.class, draw.Rect{X: at.X, Y: at.Y - 5, W: 14, H: 10}, 2)
		} else {
			s.Line(e.class, at, at.Add(14, 0))
		}
		at.X = s.Text("d-muted", at.Add(sample, 0), labelFont, draw.Start, label).Right() + gap
	}
	return at.Y + rowHeight/2
}
