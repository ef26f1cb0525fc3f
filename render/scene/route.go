package scene

import (
	"slices"

	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/sim/trace"
)

// Route is the way of a move through a view. site/web/scene/route.ts finds the same one.
type Route struct {
	From, To *Node
	// Links are in the order of travel. Work at one node has none.
	Links []*Link
	// Points run from the edge of From to the edge of To, or are the middle of the one node.
	Points []draw.Point
}

// Route returns the route between two parts of a trace, or nil if this view does not show such a move.
func (a *Arrangement) Route(from, to string) *Route {
	standing := func(part string) []*Node {
		return a.nodesWhere(func(n *Node) bool { return slices.Contains(n.Stands, part) })
	}
	return a.between(standing(from), standing(to))
}

// between follows every link forwards or, like an answer, every link backwards.
func (a *Arrangement) between(starts, ends []*Node) *Route {
	for _, node := range starts {
		if slices.Contains(ends, node) {
			return &Route{From: node, To: node, Points: []draw.Point{node.Box.Center()}}
		}
	}
	if route := a.search(starts, ends); route != nil {
		return route
	}
	route := a.search(ends, starts)
	if route != nil {
		route.From, route.To = route.To, route.From
		slices.Reverse(route.Links)
		slices.Reverse(route.Points)
	}
	return route
}

func (a *Arrangement) search(starts, ends []*Node) *Route {
	seen := slices.Clone(starts)
	var open []*Route
	for _, node := range starts {
		open = append(open, &Route{From: node, To: node})
	}
	for ; len(open) > 0; open = open[1:] {
		way := open[0]
		for _, link := range a.Links {
			if link.From != way.To.ID {
				continue
			}
			next := a.node(link.To)
			if slices.Contains(seen, next) {
				continue
			}
			seen = append(seen, next)
			longer := &Route{way.From, next, slices.Concat(way.Links, []*Link{link}), slices.Concat(way.Points, bare(link.Points))}
			if slices.Contains(ends, next) {
				return longer
			}
			if next.Through {
				open = append(open, longer)
			}
		}
	}
	return nil
}

// Track returns the points that a move's token follows at an even pace from Start to Due, or nil if this view
// does not show it. The track of a pool's member starts or ends in its cell.
func (a *Arrangement) Track(move trace.Move, m Moment) []draw.Point {
	route := a.Route(move.From.Part, move.To.Part)
	if route == nil {
		return nil
	}
	start := route.From.berth(move.From.Member, route.Points[0], m)
	end := route.To.berth(move.To.Member, route.Points[len(route.Points)-1], m)
	if len(route.Links) == 0 && start != nil {
		return start
	}
	return slices.Concat(start, route.Points, end)
}

// berth returns one point, or none if the node has no cell or row for the member.
func (n *Node) berth(member int, from draw.Point, m Moment) []draw.Point {
	i := slices.IndexFunc(n.Marks, func(mark Mark) bool { return mark.Kind == "cells" || mark.Rows > 0 })
	if i < 0 || member < 1 {
		return nil
	}
	mark, size := n.Marks[i], int(m.gauge(n.Shows, 0, "size").Number)
	cells := rowBoxes(mark, size)
	if mark.Kind == "cells" {
		cells = cellBoxes(mark.Box.Rect, size)
	}
	if len(cells) == 0 {
		return nil
	}
	return []draw.Point{berth(shifted(cells[(member-1)%len(cells)], draw.Pt(n.Box.X, n.Box.Y)), from)}
}

// Along returns the point that lies a share of the way along a track.
func Along(track []draw.Point, share float64) draw.Point {
	left := float64(length(track) * share)
	for i := 1; i < len(track); i++ {
		stretch := track[i-1].Distance(track[i])
		if left < stretch {
			return mix(track[i-1], track[i], left/stretch)
		}
		left -= stretch
	}
	return track[len(track)-1]
}
