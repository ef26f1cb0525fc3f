package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pipebook/pipebook/render/draw"
)

// This file and site/web/scene/lane.ts must agree.

// paintConnections runs lanes side by side, in the order of their targets from the top, so that none cross.
func (a *Arrangement) paintConnections(c Connections, m Moment) (lanes layers) {
	type bundle struct {
		pin, members int
		route        *Route
	}
	pool := a.node(c.Pool)
	members := m.members(pool)
	var bundles []bundle
	count := 0
	for i, target := range c.Targets {
		b := bundle{pin: i + 1, route: a.between([]*Node{pool}, a.nodesWhere(func(n *Node) bool { return n.ID == target }))}
		if b.route == nil {
			continue
		}
		for _, member := range members {
			if member.pin == b.pin {
				b.members++
			}
		}
		bundles, count = append(bundles, b), count+b.members
	}
	slices.SortStableFunc(bundles, func(x, y bundle) int { return cmp.Compare(x.route.To.Box.Y, y.route.To.Box.Y) })
	pitch, index := min(3.5, c.Spread/float64(count)), 0
	for _, b := range bundles {
		for i := range b.members {
			apart, gathered := float64(2*index-count+1)/2*pitch, float64(2*i-b.members+1)/2*pitch
			lanes.add(fmt.Sprint("sc-pin tone-pin-", b.pin)+classIf(pitch < 2, "is-dense"), Line(lane(b.route, apart, gathered)...))
			index++
		}
	}
	return lanes
}

// lane runs `gathered` beside a route. Its whole bundle lies lower, at `apart`, until it closes in on the last link.
// The bundle moves straight down and not sideways, as a wide offset would curl in a tight bend.
func lane(route *Route, apart, gathered float64) []draw.Point {
	points := route.Points
	last := len(points) - 1
	fan := len(route.Links[len(route.Links)-1].Points)
	side := math.Copysign(1, points[last].X-points[0].X)
	beside := make([]draw.Point, len(points))
	for n, point := range points {
		closed := min(1, max(0, float64(n-last+fan-2)/float64(max(1, fan-3))))
		before, after := points[max(0, n-1)], points[min(last, n+1)]
		lower := float64((apart - gathered) * (1 - float64(closed*closed*(3-2*closed))))
		scale := side * gathered / cmp.Or(before.Distance(after), 1)
		beside[n] = point.Add((before.Y-after.Y)*scale, float64((after.X-before.X)*scale)+lower)
	}
	return beside
}
