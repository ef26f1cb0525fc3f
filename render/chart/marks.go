package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/pipebook/pipebook/render/draw"
)

const (
	laneHeight = 16
	maxLanes   = 5
	flagGap    = 7
)

// flag is the marks of one column of pixels. Its label is in a lane above the plot, counted upward from 1.
// Lane 0 means that the label found no room.
type flag struct {
	Mark
	text   string
	others int
	lane   int
	left   float64
}

// placeMarks gives each label the lowest lane where neither it nor its stem touches another.
// It returns the flags, with X in pixels, and the height that they need.
func placeMarks(marks []Mark, x *scale) ([]flag, float64) {
	flags := gatherMarks(marks, x)
	taken := draw.Geometry{Bounds: draw.Rect{X: x.from, Y: -(maxLanes + 1) * laneHeight, W: x.to - x.from + rightMargin, H: (maxLanes + 1) * laneHeight}}
	lanes := 0
	for i := range flags {
		f := &flags[i]
		more := ""
		if f.others > 0 {
			more = " +" + strconv.Itoa(f.others)
		}
		room := max(f.X-x.from, x.to-f.X) - flagGap - 2
		f.text = tickFont.Fit(f.Label, min(260, room)-tickFont.Width(more)) + more
		f.Label += more
	}
	// Labels hang to the right of their stems, so they go in from the right. Those too near the edge
	// hang to the left, and go in from the left, after the rest.
	hangsLeft := func(f *flag) bool { return f.X+flagGap+tickFont.Width(f.text)+2 > taken.Bounds.Right() }
	for i := range slices.Backward(flags) {
		if f := &flags[i]; !hangsLeft(f) {
			lanes = max(lanes, f.place(&taken, f.X+flagGap))
		}
	}
	for i := range flags {
		if f := &flags[i]; hangsLeft(f) {
			lanes = max(lanes, f.place(&taken, f.X-flagGap-tickFont.Width(f.text)))
		}
	}
	if lanes == 0 {
		return flags, 0
	}
	return flags, float64(lanes * laneHeight)
}

func gatherMarks(marks []Mark, x *scale) []flag {
	marks = slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool { return !x.shows(m.X) })
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.X, b.X) })
	var flags []flag
	for _, mark := range marks {
		mark.X = math.Floor(x.pixel(mark.X)) + 0.5
		if last := len(flags) - 1; last >= 0 && mark.X-flags[last].X < 3 {
			flags[last].others++
		} else {
			flags = append(flags, flag{Mark: mark})
		}
	}
	return flags
}

func laneY(lane int) float64 { return 4 - float64(lane*laneHeight) }

func (f *flag) place(taken *draw.Geometry, left float64) int {
	for lane := 1; lane <= maxLanes && f.text != ""; lane++ {
		extent := tickFont.Extent(draw.Pt(left, laneY(lane)), draw.Start, f.text).Grow(1.5)
		if taken.Free(extent) {
			f.lane, f.left = lane, left
			taken.Labels = append(taken.Labels, draw.Label{Rect: extent}, draw.Label{Rect: draw.Around(draw.Pt(f.X, laneY(lane)), 6, 6)})
			taken.Lines = append(taken.Lines, []draw.Point{{X: f.X, Y: laneY(lane)}, {X: f.X}})
			break
		}
	}
	return f.lane
}

func drawMarks(s *draw.SVG, flags []flag, y *scale) {
	for _, f := range flags {
		s.Group(draw.Tone(cmp.Or(f.Tone, "bad")), func() {
			head := draw.Pt(f.X, y.to)
			if f.lane > 0 {
				head.Y += laneY(f.lane)
			}
			if f.lane == 0 || f.text != f.Label {
				s.Tooltip(f.Label)
			}
			s.Line("d-thin d-dashed", draw.Pt(f.X, y.to), draw.Pt(f.X, y.from))
			drawStem(s, head, y.to, flags)
			s.Circle("d-solid", head, 2.5)
			if f.lane > 0 {
				s.Text("d-toned", draw.Pt(f.left, head.Y), tickFont, draw.Start, f.text)
			}
		})
	}
}

// drawStem joins a label to the top of the plot. It leaves a gap where it would run through a lower label.
func drawStem(s *draw.SVG, head draw.Point, top float64, flags []flag) {
	from := head
	for lane := maxLanes; lane > 0; lane-- {
		y := top + laneY(lane)
		blocks := func(f flag) bool {
			return f.lane == lane && f.left-2 < head.X && head.X < f.left+tickFont.Width(f.text)+2
		}
		if y > head.Y && slices.ContainsFunc(flags, blocks) {
			s.Link("d-thin", from, draw.Pt(head.X, y-laneHeight/2))
			from.Y = y + laneHeight/2
		}
	}
	s.Link("d-thin", from, draw.Pt(head.X, top))
}
