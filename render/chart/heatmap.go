package chart

import (
	"cmp"
	"math"

	"github.com/pipebook/pipebook/render/draw"
)

// HeatMap is a grid of shares, such as of the seeds that failed for each pair of settings.
type HeatMap struct {
	Title, Description string
	XLabel, YLabel     string
	Columns, Rows      []string
	// Cells has a slice for each row, from the top, with a cell for each column.
	Cells [][]Cell
	// Legend explains the colours.
	Legend []Key
}

// Cell is one square of a heat map.
type Cell struct {
	// Share, from 0 to 1, sets the strength of the colour. NaN leaves the cell empty.
	Share float64
	// Text shows if it fits. Tip is a tooltip.
	Text, Tip string
	// Tone is a tone of draw.CSS; "bad" if empty.
	Tone string
	// Outlined picks out a cell, such as the answer.
	Outlined bool
}

// Key is one entry in the legend of a heat map.
type Key struct{ Label, Tone string }

// Draw lays the map out at a width, such as draw.Wide or draw.Narrow.
func (h HeatMap) Draw(width float64) *draw.SVG {
	s := draw.New(width, 0)
	s.Title, s.Description, s.Class = h.Title, h.Description, "chart"
	var entries []entry
	for _, key := range h.Legend {
		entries = append(entries, entry{key.Label, "d-tinted " + draw.Tone(key.Tone), true})
	}
	top := drawLegend(s, h.YLabel, entries) + 6
	left := math.Ceil(min(width/4, tickFont.Widest(h.Rows))) + tickGap
	cellWidth := (width - left - 1) / float64(max(1, len(h.Columns)))
	cellHeight := max(2, min(30, 480/float64(max(1, len(h.Rows)))))
	gap := min(1, cellWidth/12, cellHeight/12)

	for row, cells := range h.Cells {
		for column, cell := range cells {
			r := draw.Rect{X: left + float64(float64(column)*cellWidth), Y: top + float64(float64(row)*cellHeight), W: cellWidth, H: cellHeight}
			drawCell(s, cell, r.Grow(-gap), 3*gap)
		}
	}
	for row := 0; row < len(h.Rows); row += int(math.Ceil(14 / cellHeight)) {
		at := draw.Pt(left-tickGap, top+float64((float64(row)+0.5)*cellHeight))
		s.Text("d-muted", at, tickFont, draw.End, tickFont.Fit(h.Rows[row], width/4))
	}
	bottom := top + float64(float64(len(h.Rows))*cellHeight)
	labelWidth := min(width/4, tickFont.Widest(h.Columns))
	for column := 0; column < len(h.Columns); column += int(math.Ceil((labelWidth + 8) / cellWidth)) {
		label := tickFont.Fit(h.Columns[column], labelWidth)
		half, x := tickFont.Width(label)/2, left+float64((float64(column)+0.5)*cellWidth)
		textIfFree(s, draw.Pt(max(half, min(x, width-half)), bottom+13), draw.Middle, label)
	}
	s.Bounds.H = math.Ceil(drawXLabel(s, h.XLabel, left, width, bottom+22))
	return s
}

func drawCell(s *draw.SVG, cell Cell, r draw.Rect, radius float64) {
	s.Group(draw.Tone(cmp.Or(cell.Tone, "bad")), func() {
		if cell.Tip != "" {
			s.Tooltip(cell.Tip)
		}
		if math.IsNaN(cell.Share) {
			s.Rect("d-grid", r, radius)
		} else {
			// The strongest colour stops where the text of the page still reads on it, in both themes.
			percent := 14 + float64(46*max(0, min(1, cell.Share)))
			s.Rect("d-solid", r, radius, draw.Attr{Name: "fill-opacity", Value: draw.Number(percent) + "%"})
		}
		if cell.Outlined {
			s.Rect("d-series tone-query", r.Grow(-min(0.5, radius)), radius)
		}
		if r.Grow(-2).Contains(tickFont.Extent(r.Center(), draw.Middle, cell.Text)) {
			s.Text("", r.Center(), tickFont, draw.Middle, cell.Text)
		}
	})
}
