package draw

import (
	"bytes"
	"encoding/xml"
	"math"
	"strconv"
	"strings"
)

// SVG is a drawing in progress. Set its fields at any time before String.
type SVG struct {
	// Geometry collects what Text, Box, Link and Arrow draw. Its Bounds are the view box.
	Geometry
	// Title names the drawing for a screen reader, and Description says what it shows.
	Title, Description string
	// Class is added to the root element, after "drawing".
	Class string

	body bytes.Buffer
	// pen is the class for what arrives through canvas.Renderer.
	pen string
}

// Attr is an attribute of an element, such as data-part. Its value is escaped, and its name is not.
type Attr struct{ Name, Value string }

// New starts a drawing.
func New(width, height float64) *SVG {
	return &SVG{Geometry: Geometry{Bounds: Rect{W: width, H: height}}}
}

// Number spells a coordinate to a tenth of a pixel.
func Number(value float64) string { return string(appendTenths(nil, tenths(value))) }

func tenths(value float64) int64 {
	// Rounding twice keeps a value such as 0.25 on one side, whatever the last bit that a processor gives it.
	return int64(math.Round(math.Round(value*1e5) / 1e4))
}

func appendTenths(out []byte, value int64) []byte {
	if value < 0 {
		out, value = append(out, '-'), -value
	}
	out = strconv.AppendInt(out, value/10, 10)
	if value%10 != 0 {
		out = append(out, '.', byte('0'+value%10))
	}
	return out
}

func escape(out *bytes.Buffer, text string) {
	_ = xml.EscapeText(out, []byte(text)) // A bytes.Buffer does not fail.
}

func (s *SVG) attr(name, value string) {
	s.body.WriteString(" " + name + `="`)
	escape(&s.body, value)
	s.body.WriteByte('"')
}

func (s *SVG) start(element, class string, attrs []Attr) {
	s.body.WriteString("<" + element)
	if class = strings.TrimSpace(class); class != "" {
		s.attr("class", class)
	}
	for _, attr := range attrs {
		s.attr(attr.Name, attr.Value)
	}
}

// Element writes any element, such as "a" or "animateMotion", around what inside draws. Inside can be nil.
func (s *SVG) Element(name, class string, inside func(), attrs ...Attr) {
	s.start(name, class, attrs)
	if inside == nil {
		s.body.WriteString("/>")
		return
	}
	s.body.WriteByte('>')
	inside()
	s.body.WriteString("</" + name + ">")
}

// Group puts what inside draws in a <g>.
func (s *SVG) Group(class string, inside func(), attrs ...Attr) {
	s.Element("g", class, inside, attrs...)
}

// Tooltip gives the enclosing group a <title>.
func (s *SVG) Tooltip(text string) { s.Element("title", "", func() { escape(&s.body, text) }) }

// Place draws another drawing with its origin at a point, and takes over its geometry.
func (s *SVG) Place(other *SVG, at Point) {
	s.Group("", func() { s.body.Write(other.body.Bytes()) }, Attr{"transform", "translate(" + Number(at.X) + " " + Number(at.Y) + ")"})
	moved := func(r Rect) Rect { return Rect{r.X + at.X, r.Y + at.Y, r.W, r.H} }
	for _, label := range other.Labels {
		s.Labels = append(s.Labels, Label{label.Text, moved(label.Rect)})
	}
	for _, box := range other.Boxes {
		s.Boxes = append(s.Boxes, moved(box))
	}
	for _, line := range other.Lines {
		points := make([]Point, len(line))
		for i, point := range line {
			points[i] = point.Add(at.X, at.Y)
		}
		s.Lines = append(s.Lines, points)
	}
}

// String returns the markup, for a page that has CSS.
func (s *SVG) String() string { return s.markup("") }

// File returns the drawing as a file of its own, with its colours and any more CSS inside it.
func (s *SVG) File(moreCSS string) string { return s.markup(ThemeCSS + CSS + moreCSS) }

func (s *SVG) markup(css string) string {
	var root SVG
	root.body.Grow(s.body.Len() + len(css) + 512)
	b := s.Bounds
	attrs := []Attr{
		{"xmlns", "http://www.w3.org/2000/svg"},
		{"viewBox", Number(b.X) + " " + Number(b.Y) + " " + Number(b.W) + " " + Number(b.H)},
		{"width", Number(b.W)}, {"height", Number(b.H)}, {"role", "img"},
	}
	root.Element("svg", "drawing "+s.Class, func() {
		for _, child := range []Attr{{"title", s.Title}, {"desc", s.Description}, {"style", css}} {
			if child.Value != "" {
				root.Element(child.Name, "", func() { escape(&root.body, strings.Join(strings.Fields(child.Value), " ")) })
			}
		}
		root.body.Write(s.body.Bytes())
	}, attrs...)
	return root.body.String()
}

// The widths of a text column on a desktop and on a phone.
const (
	Wide   = 700
	Narrow = 350
)

// Responsive returns HTML with two layouts of one drawing. CSS shows the one that suits the room it has.
func Responsive(wide, narrow *SVG) string {
	return `<div class="drawings"><div class="drawings-wide">` + wide.String() +
		`</div><div class="drawings-narrow">` + narrow.String() + `</div></div>`
}
