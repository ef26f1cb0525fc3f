package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/sim/trace"
)

// This file and site/web/scene/paint.ts must agree.

// layers is path data by the classes that it wears, from the bottom up.
type layers []layer

type layer struct{ class, d string }

func (l *layers) add(class, d string) {
	if i := slices.IndexFunc(*l, func(each layer) bool { return each.class == class }); i >= 0 {
		(*l)[i].d += d
		return
	}
	*l = append(*l, layer{class, d})
}

func (l layers) draw(svg *draw.SVG) {
	for _, each := range l {
		drawPath(svg, each.class, each.d)
	}
}

func drawPath(svg *draw.SVG, class, d string) {
	if d != "" {
		svg.Element("path", class, nil, draw.Attr{Name: "d", Value: d})
	}
}

// Line returns SVG path data through the points.
func Line(points ...draw.Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = path("%s %s", p.X, p.Y)
	}
	return "M" + strings.Join(pairs, " ")
}

func square(r draw.Rect) string { return path("M%s %sh%sv%sh%sz", r.X, r.Y, r.W, r.H, -r.W) }

func arrowhead(from, tip draw.Point) string {
	way := cmp.Or(from.Distance(tip), 1)
	dx, dy := (tip.X-from.X)/way, (tip.Y-from.Y)/way
	barb := func(side float64) draw.Point { return tip.Add(-7*dx+side*dy, -7*dy-side*dx) }
	return Line(tip, barb(3.5), barb(-3.5)) + "z"
}

const tailLength = 22

// paintTail is a wedge from a token back to where it was, which shows its direction.
func paintTail(at, behind draw.Point) string {
	way := at.Distance(behind)
	if way < 6 {
		return ""
	}
	dx, dy := 3.6*(at.X-behind.X)/way, 3.6*(at.Y-behind.Y)/way
	return Line(at.Add(dy, -dx), at.Add(-dy, dx), behind) + "z"
}

func paintCubes(mark Mark, counts []int) (painted layers) {
	for i, cubes := range cubeBoxes(mark, counts) {
		for _, cube := range cubes {
			painted.add(mark.Stacks[i].Class, square(cube))
		}
	}
	return painted
}

// paintStock paints what a part holds: all together or, in a queue of a few message groups, a row for each.
func paintStock(mark Mark, gauge func(member int, key string) trace.Value) layers {
	counts := func(member int) (counts []int) {
		for _, stack := range mark.Stacks {
			counts = append(counts, int(gauge(member, stack.Gauge).Number))
		}
		return counts
	}
	var rows, cubes layers
	if mark.Rows > 0 {
		for i, box := range rowBoxes(mark, int(gauge(0, "size").Number)) {
			rows.add("sc-row"+classIf(gauge(i+1, "state").Text == "blocked", "is-blocked"), square(box))
			row := mark
			row.Box, row.Pitch = Box{box}, min(mark.Pitch, math.Floor(box.H))
			for _, each := range paintCubes(row, counts(i+1)) {
				cubes.add(each.class, each.d)
			}
		}
	}
	if rows == nil {
		return paintCubes(mark, counts(0))
	}
	return append(rows, cubes...)
}

func paintBar(box draw.Rect, value, limit float64) string {
	if value <= 0 || limit <= 0 {
		return ""
	}
	box.W *= min(1, value/limit)
	return square(box)
}

type member struct {
	state     string
	pin, load int
	failed    bool
}

func paintCells(area draw.Rect, members []member) layers {
	var cells, details layers
	for i, cell := range cellBoxes(area, len(members)) {
		var m member
		if i < len(members) {
			m = members[i]
		}
		look := cmp.Or(m.state, "empty")
		if m.failed {
			look = "failed"
		}
		cells.add("sc-cell is-"+look, square(cell))
		if m.state == "" {
			continue
		}
		at := func(x, y float64) draw.Point { return draw.Pt(cell.X+cell.W*x, cell.Y+cell.W*y) }
		if m.state == "starting" {
			details.add("sc-hatch", Line(at(0, 0.5), at(0.5, 0))+Line(at(0, 1), at(1, 0))+Line(at(0.5, 1), at(1, 0.5)))
		}
		if m.pin > 0 {
			details.add(fmt.Sprint("sc-cap tone-pin-", m.pin), square(rect(cell.X, cell.Y, cell.W, cell.W*0.24)))
		}
		for dot := range min(m.load, 6) {
			corner := at(0.14+float64(dot%3)*0.27, 0.66-float64(dot/3)*0.27)
			details.add("sc-load", square(rect(corner.X, corner.Y, cell.W*0.18, cell.W*0.18)))
		}
	}
	return append(cells, details...)
}

// brief spells a gauge in four characters or so: 0.5, 1234, 12k, 3.4M.
func brief(value trace.Value) string {
	switch {
	case value.Kind == trace.Words:
		return value.Text
	case value.Number >= 1e6:
		return draw.Number(value.Number/1e6) + "M"
	case value.Number >= 1e4:
		return draw.Number(math.Round(value.Number/1e3)) + "k"
	}
	return draw.Number(value.Number)
}

func readoutText(mark Mark, gauge func(key string) trace.Value) string {
	named := func(name string) trace.Value { return gauge(strings.Trim(name, "{}")) }
	text := ""
	for _, piece := range mark.Pieces {
		first := named(placeholder.FindString(piece))
		if first.Number == 0 && first.Text == "" {
			continue
		}
		plural := "s"
		if first.Number == 1 {
			plural = ""
		}
		piece = strings.Replace(piece, "(s)", plural, 1)
		filled := placeholder.ReplaceAllStringFunc(piece, func(name string) string { return brief(named(name)) })
		if longer := text + " · " + filled; text == "" {
			text = filled
		} else if utf8.RuneCountInString(longer) <= mark.Room {
			text = longer
		}
	}
	if letters := []rune(text); len(letters) > mark.Room {
		return string(letters[:mark.Room-1]) + "…"
	}
	return cmp.Or(text, mark.Text)
}
