package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pipebook/pipebook/render/draw"
)

// Arrangement is a view with its repeats written out and its absent parts removed.
type Arrangement struct {
	Nodes       []*Node
	Links       []*Link
	Connections []Connections
}

// Arrange gives the view as the settings of a moment call for it.
func (v *View) Arrange(m Moment) *Arrangement {
	return v.expand(func(when []Condition, r *Repeat) []int {
		count := 1
		if r != nil {
			set, _ := strconv.Atoi(m.setting(r.Setting)) // One that is not known is 0.
			count = min(r.Max, cmp.Or(set, r.Default))
		}
		var numbers []int
		for n := 1; n <= count && m.holds(when, ""); n++ {
			numbers = append(numbers, n)
		}
		return numbers
	})
}

// expand makes the copies of each item that have these numbers.
func (v *View) expand(numbers func([]Condition, *Repeat) []int) *Arrangement {
	a := &Arrangement{}
	for _, node := range v.Nodes {
		for _, n := range numbers(node.When, node.Repeat) {
			a.Nodes = append(a.Nodes, node.numbered(n))
		}
	}
	for _, link := range v.Links {
		for _, n := range numbers(link.When, link.Repeat) {
			a.Links = append(a.Links, link.numbered(n))
		}
	}
	for _, connections := range v.Connections {
		if a.node(connections.Pool) != nil {
			a.Connections = append(a.Connections, connections)
		}
	}
	return a
}

// repetition is one copy of a repeat.
type repetition struct {
	*strings.Replacer
	by draw.Point
}

func (r *Repeat) repetition(n int) repetition {
	return repetition{strings.NewReplacer("{n}", strconv.Itoa(n)), mix(draw.Point{}, r.Step.Point, float64(n-1))}
}

func mapped[T any](items []T, change func(T) T) []T {
	out := slices.Clone(items)
	for i, item := range out {
		out[i] = change(item)
	}
	return out
}

func (r repetition) point(p Point) Point { return Point{p.Add(r.by.X, r.by.Y)} }

func (n *Node) numbered(number int) *Node {
	if n.Repeat == nil {
		return n
	}
	r, c := n.Repeat.repetition(number), *n
	for _, text := range []*string{&c.ID, &c.Part, &c.Label, &c.Within, &c.Shows} {
		*text = r.Replace(*text)
	}
	c.Box, c.Extent = Box{shifted(c.Box.Rect, r.by)}, Box{shifted(c.Extent.Rect, r.by)}
	c.Stands = mapped(c.Stands, r.Replace)
	c.Marks = mapped(c.Marks, func(mark Mark) Mark {
		mark.Text = r.Replace(mark.Text)
		return mark
	})
	return &c
}

func (l *Link) numbered(number int) *Link {
	if l.Repeat == nil {
		return l
	}
	r, c := l.Repeat.repetition(number), *l
	c.From, c.To, c.Part = r.Replace(c.From), r.Replace(c.To), r.Replace(c.Part)
	c.Points, c.Ask = mapped(c.Points, r.point), mapped(c.Ask, r.point)
	copy(c.Points[c.Held[0]:c.Held[1]], l.Points[c.Held[0]:])
	c.Active = mapped(c.Active, func(condition Condition) Condition {
		condition.Part = r.Replace(condition.Part)
		return condition
	})
	if label := l.Label; label != nil {
		c.Label = &LinkLabel{mapped(label.Lines, r.Replace), r.point(label.At), Box{shifted(label.Box.Rect, r.by)}}
	}
	return &c
}

func (a *Arrangement) node(id string) *Node {
	if i := slices.IndexFunc(a.Nodes, func(n *Node) bool { return n.ID == id }); i >= 0 {
		return a.Nodes[i]
	}
	return nil
}

func (a *Arrangement) nodesWhere(keep func(*Node) bool) []*Node {
	return slices.DeleteFunc(slices.Clone(a.Nodes), func(n *Node) bool { return !keep(n) })
}

// NodesOf returns the nodes of a part. Another view's name for it finds them too.
func (a *Arrangement) NodesOf(part string) []*Node {
	if own := a.nodesWhere(func(n *Node) bool { return n.Part == part }); len(own) > 0 {
		return own
	}
	return a.nodesWhere(func(n *Node) bool { return n.Shows == part || slices.Contains(n.Stands, part) })
}

// Bounds returns the box round these parts, or round everything if the view has none of them.
func (a *Arrangement) Bounds(parts ...string) draw.Rect {
	var all, some draw.Rect
	var wanted []*Node
	for _, part := range parts {
		wanted = append(wanted, a.NodesOf(part)...)
	}
	for _, node := range a.Nodes {
		if all = all.Union(node.Extent.Rect); slices.Contains(wanted, node) {
			some = some.Union(node.Extent.Rect)
		}
	}
	for _, link := range a.Links {
		if all = all.Union(link.extent()); link.Part != "" && slices.Contains(parts, link.Part) {
			some = some.Union(link.extent())
		}
	}
	return cmp.Or(some, all)
}

func (l *Link) extent() (box draw.Rect) {
	if l.Label != nil {
		box = l.Label.Box.Rect
	}
	for _, point := range l.Points {
		box = box.Union(draw.Around(point.Point, 1, 1))
	}
	return box
}
