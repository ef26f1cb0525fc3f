package draw

import (
	"slices"

	"github.com/tdewolff/canvas"
)

// Path draws a path. An empty one draws nothing.
func (s *SVG) Path(class string, path *canvas.Path, attrs ...Attr) {
	if !path.Empty() {
		s.Element("path", class, nil, append([]Attr{{"d", pathData(path)}}, attrs...)...)
	}
}

// Rect draws a rectangle that labels may cross.
func (s *SVG) Rect(class string, r Rect, radius float64, attrs ...Attr) {
	all := []Attr{{"x", Number(r.X)}, {"y", Number(r.Y)}, {"width", Number(r.W)}, {"height", Number(r.H)}}
	if radius > 0 {
		all = append(all, Attr{"rx", Number(radius)})
	}
	s.Element("rect", class, nil, append(all, attrs...)...)
}

// Box draws a rectangle whose edge no label may cross.
func (s *SVG) Box(class string, r Rect, radius float64, attrs ...Attr) {
	s.Boxes = append(s.Boxes, r)
	s.Rect(class, r, radius, attrs...)
}

// Circle draws a circle.
func (s *SVG) Circle(class string, center Point, radius float64, attrs ...Attr) {
	s.Element("circle", class, nil, append([]Attr{{"cx", Number(center.X)}, {"cy", Number(center.Y)}, {"r", Number(radius)}}, attrs...)...)
}

// Polyline returns the path through the points, with its corners rounded to at most radius.
func Polyline(points []Point, radius float64) *canvas.Path {
	path := &canvas.Path{}
	for i, p := range points {
		switch {
		case i == 0:
			path.MoveTo(p.X, p.Y)
		case radius == 0 || i == len(points)-1:
			path.LineTo(p.X, p.Y)
		default:
			r := min(radius, p.Distance(points[i-1])/2, p.Distance(points[i+1])/2)
			before, after := p.Toward(points[i-1], r), p.Toward(points[i+1], r)
			path.LineTo(before.X, before.Y)
			path.QuadTo(p.X, p.Y, after.X, after.Y)
		}
	}
	return path
}

// Polygon returns the closed path through the points.
func Polygon(points ...Point) *canvas.Path {
	path := Polyline(points, 0)
	path.Close()
	return path
}

// Line draws a line that labels may cross, such as one of a grid.
func (s *SVG) Line(class string, points ...Point) { s.Path(class, Polyline(points, 0)) }

const (
	cornerRadius = 7
	headLength   = 7.5
	headWidth    = 7
)

// Link draws a line with round corners that no label may touch.
func (s *SVG) Link(class string, points ...Point) {
	s.Lines = append(s.Lines, points)
	s.Path(class, Polyline(points, cornerRadius))
}

// Heads says which ends of an arrow have a head.
type Heads int

// The heads of an arrow.
const (
	HeadAtEnd Heads = 1 << iota
	HeadAtStart
)

// Arrow draws a link of two or more points, with heads. Its class takes a tone and d-dashed or d-dotted.
// The heads are paths, since markers need ids and a page holds many drawings.
func (s *SVG) Arrow(class string, heads Heads, points ...Point) {
	s.Lines = append(s.Lines, points)
	shaft, tips := slices.Clone(points), &canvas.Path{}
	addHead := func(end, neighbour int) {
		tip := points[end]
		base := tip.Toward(points[neighbour], headLength)
		dx, dy := (tip.Y-base.Y)*headWidth/headLength/2, (base.X-tip.X)*headWidth/headLength/2
		tips = tips.Append(Polygon(tip, base.Add(dx, dy), base.Add(-dx, -dy)))
		shaft[end] = tip.Toward(points[neighbour], headLength-1)
	}
	if heads&HeadAtEnd != 0 {
		addHead(len(points)-1, len(points)-2)
	}
	if heads&HeadAtStart != 0 {
		addHead(0, 1)
	}
	s.Group(class, func() {
		s.Path("d-line", Polyline(shaft, cornerRadius))
		s.Path("d-solid", tips)
	})
}

// Anchor says which point of a line of text is at its position.
type Anchor string

// The anchors.
const (
	Start  Anchor = "start"
	Middle Anchor = "middle"
	End    Anchor = "end"
)

// baselineDrop is how far, in ems, the baseline lies below the middle of a capital.
const baselineDrop = 0.35

// Extent returns the space of one line of text. The y of at is the middle of the line, not its baseline.
func (f Font) Extent(at Point, anchor Anchor, text string) Rect {
	r := Rect{at.X, at.Y - f.Size*0.5, f.Width(text), f.Size * 1.05}
	switch anchor {
	case Middle:
		r.X -= r.W / 2
	case End:
		r.X -= r.W
	}
	return r
}

// Text draws one line and returns its extent. The y of at is the middle of the line, not its baseline.
func (s *SVG) Text(class string, at Point, font Font, anchor Anchor, text string) Rect {
	if text == "" {
		return Rect{}
	}
	attrs := []Attr{{"x", Number(at.X)}, {"y", Number(at.Y + font.Size*baselineDrop)}, {"font-size", Number(font.Size)}}
	if font.Bold {
		attrs = append(attrs, Attr{"font-weight", "700"})
	}
	if anchor != Start {
		attrs = append(attrs, Attr{"text-anchor", string(anchor)})
	}
	s.Element("text", class, func() { escape(&s.body, text) }, attrs...)
	extent := font.Extent(at, anchor, text)
	s.Labels = append(s.Labels, Label{text, extent})
	return extent
}

// Paragraph draws lines downward from top, and returns the y below the last.
func (s *SVG) Paragraph(class string, top Point, font Font, anchor Anchor, lines []string) float64 {
	for _, line := range lines {
		s.Text(class, top.Add(0, font.LineHeight()/2), font, anchor, line)
		top.Y += font.LineHeight()
	}
	return top.Y
}
