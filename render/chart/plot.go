// Package chart draws plots and heat maps, laid out for a given width.
//
// It is not for use outside pipebook.
package chart

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pipebook/pipebook/render/draw"
)

// Plot is lines or steps over a common x, often time.
type Plot struct {
	// Title and Description are for screen readers. The page gives the visible heading.
	Title, Description string
	X, Y               Axis
	// Height is that of the area inside the axes; 170 if 0.
	Height float64
	Series []Series
	Marks  []Mark
	Levels []Level
	Notes  []Note
}

// Point is a value at an x. A Y of NaN is a gap in the line.
type Point struct{ X, Y float64 }

// Range is the spread of values at an x.
type Range struct{ X, Low, High float64 }

// Series is one line. Its points are in order of x, and there can be any number: they are thinned to the pixel.
type Series struct {
	// Label is its entry in the legend. Without one it has none.
	Label string
	// Tone is a tone of draw.CSS. Without one, series take series-1 to series-6 in turn.
	Tone   string
	Points []Point
	// Step holds each value until the next point, and the last one until the end of the axis.
	Step bool
	// Area shades the space under the line, and Dots marks each point while there is room to.
	Area, Dots, Dashed bool
	// Band shades a spread behind the line. BandLabel is its entry in the legend.
	Band      []Range
	BandLabel string
}

// Mark is a moment, such as a fault: a vertical line with its label above the plot.
// Where marks crowd, those that find no room keep their line and show their label as a tooltip.
type Mark struct {
	X           float64
	Label, Tone string
}

// Level is a horizontal line, such as a limit. Its label goes in the legend.
type Level struct {
	Y           float64
	Label, Tone string
}

// Note is a ring on a point, with a label beside it.
type Note struct {
	X, Y        float64
	Label, Tone string
}

var (
	tickFont  = draw.Regular(11.5)
	labelFont = draw.Regular(12)
)

const (
	tickGap     = 7
	rightMargin = 8
)

func (p Plot) tone(series int) string {
	return draw.Tone(cmp.Or(p.Series[series].Tone, fmt.Sprintf("series-%d", series%6+1)))
}

func (p Plot) scales() (x, y *scale) {
	x, y = newScale(p.X), newScale(p.Y)
	y.cover(0)
	for _, series := range p.Series {
		for _, point := range series.Points {
			x.cover(point.X)
			y.cover(point.Y)
		}
		for _, spread := range series.Band {
			x.cover(spread.X)
			y.cover(spread.Low, spread.High)
		}
	}
	for _, mark := range p.Marks {
		x.cover(mark.X)
	}
	for _, level := range p.Levels {
		y.cover(level.Y)
	}
	for _, note := range p.Notes {
		x.cover(note.X)
		y.cover(note.Y)
	}
	x.open()
	y.open()
	return x, y
}

// Draw lays the plot out at a width, such as draw.Wide or draw.Narrow.
func (p Plot) Draw(width float64) *draw.SVG {
	s := draw.New(width, math.MaxFloat32)
	s.Title, s.Description, s.Class = p.Title, p.Description, "chart"
	height := cmp.Or(p.Height, 170)
	x, y := p.scales()
	y.widen(height / 32)
	yTicks := y.ticks(height / 32)
	// A least margin lines up the plots that a page stacks.
	x.from, x.to = 34, width-rightMargin
	for _, tick := range yTicks {
		x.from = max(x.from, math.Ceil(min(width/4, tickFont.Width(tick.Label)))+tickGap+1)
	}

	top := drawLegend(s, p.Y.Label, p.legend()) + 8
	marks, marksHeight := placeMarks(p.Marks, x)
	top = math.Ceil(top+marksHeight) + 0.5
	y.from, y.to = top+height, top

	for _, tick := range yTicks {
		s.Line("d-grid", draw.Pt(x.from, y.pixel(tick.At)), draw.Pt(x.to, y.pixel(tick.At)))
		textIfFree(s, draw.Pt(x.from-tickGap, y.pixel(tick.At)), draw.End, tickFont.Fit(tick.Label, width/4))
	}
	bottom := drawXAxis(s, x, y.from)
	for _, level := range p.Levels {
		if y.shows(level.Y) {
			s.Link("d-thin d-dashed "+draw.Tone(level.Tone), draw.Pt(x.from, y.pixel(level.Y)), draw.Pt(x.to, y.pixel(level.Y)))
		}
	}
	drawMarks(s, marks, y)
	for i, series := range p.Series {
		s.Group(p.tone(i), func() { drawSeries(s, series, x, y) })
	}
	for _, note := range p.Notes {
		drawNote(s, note, x, y)
	}
	s.Bounds.H = math.Ceil(bottom)
	return s
}

func textIfFree(s *draw.SVG, at draw.Point, anchor draw.Anchor, text string) {
	extent := tickFont.Extent(at, anchor, text)
	for _, label := range s.Labels {
		if label.Rect.Overlaps(draw.Rect{X: extent.X - 6, Y: extent.Y, W: extent.W + 12, H: extent.H}) {
			return
		}
	}
	s.Text("d-muted", at, tickFont, anchor, text)
}

// drawXAxis returns the y below it.
func drawXAxis(s *draw.SVG, x *scale, y float64) float64 {
	axis := draw.Polyline([]draw.Point{{X: x.from, Y: y}, {X: x.to, Y: y}}, 0)
	for _, tick := range x.ticks((x.to - x.from) / 56) {
		at := x.pixel(tick.At)
		axis.MoveTo(at, y)
		axis.LineTo(at, y+4)
		label := tickFont.Fit(tick.Label, s.Bounds.W/3)
		half := tickFont.Width(label) / 2
		textIfFree(s, draw.Pt(max(half, min(at, s.Bounds.W-half)), y+15), draw.Middle, label)
	}
	s.Path("d-thin", axis)
	return drawXLabel(s, x.Label, x.from, x.to, y+24)
}

func drawXLabel(s *draw.SVG, label string, from, to, top float64) float64 {
	if label == "" {
		return top
	}
	return s.Paragraph("d-muted", draw.Pt((from+to)/2, top+3), labelFont, draw.Middle, wrapToFit(labelFont, label, to-from)) + 1
}

// wrapToFit is for labels that come from data, which no author can shorten.
func wrapToFit(font draw.Font, text string, width float64) []string {
	lines := font.Wrap(text, width)
	for i, line := range lines {
		lines[i] = font.Fit(line, width)
	}
	return lines
}

func drawNote(s *draw.SVG, note Note, x, y *scale) {
	if !x.shows(note.X) || !y.shows(note.Y) {
		return
	}
	point := draw.Pt(x.pixel(note.X), y.pixel(note.Y))
	area := draw.Rect{X: x.from, Y: y.to - 6, W: x.to - x.from, H: y.from - y.to + 6}
	s.Circle("d-ring "+draw.Tone(cmp.Or(note.Tone, "query")), point, 4)
	place := labelFont.Extent(point.Add(-6, -14), draw.End, note.Label)
	nearest := math.Inf(1)
	for _, dy := range []float64{-14, 15, -26, 27, -38, 39} {
		for _, dx := range []float64{-6 - place.W, 8, -place.W / 2, area.X + 4 - point.X, area.Right() - 4 - place.W - point.X} {
			r := labelFont.Extent(point.Add(dx, dy), draw.Start, note.Label)
			if distance := max(8, r.X-point.X, point.X-r.Right()) + math.Abs(dy); distance < nearest && area.Contains(r) && s.Free(r.Grow(2)) {
				place, nearest = r, distance
			}
		}
	}
	s.Text("", draw.Pt(place.X, place.Y+labelFont.Size/2), labelFont, draw.Start, note.Label)
}
