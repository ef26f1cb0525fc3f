package draw

import "math"

// Point is a position.
type Point struct{ X, Y float64 }

// Pt is short for Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Add moves the point.
func (p Point) Add(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// Distance is the length of the straight line to q.
func (p Point) Distance(q Point) float64 { return math.Hypot(q.X-p.X, q.Y-p.Y) }

// Toward returns the point at this distance on the way to q.
func (p Point) Toward(q Point, distance float64) Point {
	length := p.Distance(q)
	if length == 0 {
		return p
	}
	return Point{p.X + (q.X-p.X)*distance/length, p.Y + (q.Y-p.Y)*distance/length}
}

// Rect is a rectangle, from its top left corner.
type Rect struct{ X, Y, W, H float64 }

// Around returns the rectangle of this size with its middle at center.
func Around(center Point, w, h float64) Rect { return Rect{center.X - w/2, center.Y - h/2, w, h} }

// Right is the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Center is the middle.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Grow moves every edge outward, or inward for a negative margin.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.X - margin, r.Y - margin, r.W + 2*margin, r.H + 2*margin}
}

// Union is the smallest rectangle that holds both. The zero Rect holds nothing.
func (r Rect) Union(q Rect) Rect {
	if r == (Rect{}) {
		return q
	}
	if q == (Rect{}) {
		return r
	}
	x, y := min(r.X, q.X), min(r.Y, q.Y)
	return Rect{x, y, max(r.Right(), q.Right()) - x, max(r.Bottom(), q.Bottom()) - y}
}

// slack keeps rounding from turning a shared edge into an overlap.
const slack = 0.01

// Overlaps reports whether the two share some area. Sharing an edge is not enough.
func (r Rect) Overlaps(q Rect) bool {
	return r.X < q.Right()-slack && q.X < r.Right()-slack && r.Y < q.Bottom()-slack && q.Y < r.Bottom()-slack
}

// Contains reports whether all of q is inside r.
func (r Rect) Contains(q Rect) bool {
	return q.X >= r.X-slack && q.Y >= r.Y-slack && q.Right() <= r.Right()+slack && q.Bottom() <= r.Bottom()+slack
}

// CrossedBy reports whether a line through these points enters the rectangle.
func (r Rect) CrossedBy(line ...Point) bool {
	r = r.Grow(-slack)
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		enterX, leaveX := within(a.X, b.X, r.X, r.Right())
		enterY, leaveY := within(a.Y, b.Y, r.Y, r.Bottom())
		if max(0, enterX, enterY) < min(1, leaveX, leaveY) {
			return true
		}
	}
	return false
}

// within returns the shares of the way from a to b between which a coordinate lies from low to high.
func within(a, b, low, high float64) (enter, leave float64) {
	if a == b {
		if a < low || a > high {
			return 1, 0
		}
		return 0, 1
	}
	enter, leave = (low-a)/(b-a), (high-a)/(b-a)
	return min(enter, leave), max(enter, leave)
}
