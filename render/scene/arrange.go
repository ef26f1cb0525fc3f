package scene

import (
	"cmp"
	"regexp"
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
	return v.expand(func(when []Condition, r *Repeat) (copies []repetition) {
		count := 1
		if r != nil {
			set, _ := strconv.Atoi(m.setting(r.Setting)) // One that is not known is 0.
			count = min(r.Max, cmp.Or(set, r.Default))
		}
		for n := 1; n <= count && m.holds(when, ""); n++ {
			copies = append(copies, r.repetition(n, count))
		}
		return copies
	})
}

// expand makes these copies of each item.
func (v *View) expand(copies func([]Condition, *Repeat) []repetition) *Arrangement {
	a := &Arrangement{}
	for _, node := range v.Nodes {
		for _, r := range copies(node.When, node.Repeat) {
			a.Nodes = append(a.Nodes, node.repeated(r))
		}
	}
	for _, link := range v.Links {
		for _, r := range copies(link.When, link.Repeat) {
			a.Links = append(a.Links, link.repeated(r))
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
	number int
	by     draw.Point
}

func (r *Repeat) repetition(number, count int) repetition {
	if r == nil {
		return repetition{}
	}
	steps := float64(number - 1)
	if r.Centred {
		steps = float64(2*number-1-count) / 2
	}
	return repetition{number, mix(draw.Point{}, r.Step.Point, steps)}
}

var turns = regexp.MustCompile(`\{[\w ]+(\|[\w ]+)+\}`)

// fill puts the copy's number in place of {n}, and its turn in place of {odd|even}.
func (r repetition) fill(text string) string {
	return turns.ReplaceAllStringFunc(strings.ReplaceAll(text, "{n}", strconv.Itoa(r.number)), func(all string) string {
		words := strings.Split(strings.Trim(all, "{}"), "|")
		return words[(r.number-1)%len(words)]
	})
}

func mapped[T any](items []T, change func(T) T) []T {
	out := slices.Clone(items)
	for i, item := range out {
		out[i] = change(item)
	}
	return out
}

func (r repetition) point(p Point) Point { return Point{p.Add(r.by.X, r.by.Y)} }

func (n *Node) repeated(r repetition) *Node {
	if n.Repeat == nil {
		return n
	}
	c := *n
	for _, text := range []*string{&c.ID, &c.Part, &c.Label, &c.Within, &c.Shows} {
		*text = r.fill(*text)
	}
	c.Box, c.Extent = Box{shifted(c.Box.Rect, r.by)}, Box{shifted(c.Extent.Rect, r.by)}
	c.Stands = mapped(c.Stands, r.fill)
	c.Marks = mapped(c.Marks, func(mark Mark) Mark {
		mark.Text = r.fill(mark.Text)
		return mark
	})
	return &c
}

func (l *Link) repeated(r repetition) *Link {
	if l.Repeat == nil {
		return l
	}
	c := *l
	c.From, c.To, c.Part = r.fill(c.From), r.fill(c.To), r.fill(c.Part)
	c.Points, c.Ask = mapped(c.Points, r.point), mapped(c.Ask, r.point)
	copy(c.Points[c.Held[0]:c.Held[1]], l.Points[c.Held[0]:])
	if c.Held[1] > 0 {
		c.Points = wrapped(rounded(slices.Compact(bare(c.Points))))
	}
	c.Active = mapped(c.Active, func(condition Condition) Condition {
		condition.Part = r.fill(condition.Part)
		return condition
	})
	if label := l.Label; label != nil {
		c.Label = &LinkLabel{mapped(label.Lines, r.fill), r.point(label.At), Box{shifted(label.Box.Rect, r.by)}}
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

// nodesOf returns the nodes of a part. Another view's name for it finds them too.
func (a *Arrangement) nodesOf(part string) []*Node {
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
		wanted = append(wanted, a.nodesOf(part)...)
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
