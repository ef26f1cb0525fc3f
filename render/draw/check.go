package draw

import "fmt"

// Label is one line of text and the space that it takes.
type Label struct {
	Text string
	Rect Rect
}

// Geometry is what a check of legibility needs to know of a drawing. An SVG fills in its own.
type Geometry struct {
	Bounds Rect
	Labels []Label
	// Boxes are shapes whose edge no label may cross. A label can be inside one.
	Boxes []Rect
	// Lines are links that no label may touch.
	Lines [][]Point
}

// Flaw is a label that cannot be read.
type Flaw struct {
	Label Label
	// Cause completes a sentence that starts with the label.
	Cause string
}

func (f Flaw) Error() string { return fmt.Sprintf("the label %q %s", f.Label.Text, f.Cause) }

// Check returns every label that is cut off, or that touches another label, the edge of a box or a line.
func (g *Geometry) Check() []Flaw {
	var flaws []Flaw
	for i, label := range g.Labels {
		if cause := g.conflict(label.Rect, g.Labels[:i]); cause != "" {
			flaws = append(flaws, Flaw{label, cause})
		}
	}
	return flaws
}

// Free reports whether a new label in this place would pass Check.
func (g *Geometry) Free(r Rect) bool { return g.conflict(r, g.Labels) == "" }

func (g *Geometry) conflict(r Rect, others []Label) string {
	if !g.Bounds.Contains(r) {
		return "is cut off"
	}
	for _, other := range others {
		if r.Overlaps(other.Rect) {
			return fmt.Sprintf("touches the label %q", other.Text)
		}
	}
	for _, box := range g.Boxes {
		if box.Overlaps(r) && !box.Contains(r) {
			return "crosses the edge of a box"
		}
	}
	for _, line := range g.Lines {
		if r.CrossedBy(line...) {
			return "touches a line"
		}
	}
	return ""
}
