package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/render/scene"
	"github.com/pipebook/pipebook/sim/trace"
)

const (
	// A hop too short to see takes shortestHop seconds. Those of one copy go in turn, at most longestLag behind the run.
	shortestHop = 0.2
	longestLag  = 1.6
	// leastSpacing, in seconds, keeps tokens that would cover each other from being drawn twice.
	leastSpacing = 0.03
	mostTokens   = 5000
	// tolerance is how far a token may stray from a curved link.
	tolerance = 1.5
)

// way is what the moves that can share an element have in common.
type way struct{ token, from, to string }

// flight is a move as it is shown, in seconds of the animation.
type flight struct {
	move            *trace.Move
	start, due, end float64
}

func (fl flight) way() way { return way{fl.move.Token, fl.move.From.Part, fl.move.To.Part} }

// flights lists the moves to draw. Past mostTokens it thins the busiest ways, so that a rare move is always shown.
func (f *film) flights() (kept []flight) {
	var all []flight
	arrives := map[[2]int]float64{}
	for i := range f.Trace.Moves {
		move := &f.Trace.Moves[i]
		if move.Token == "" || !f.overlaps(move.Start, move.End) {
			continue
		}
		fl := flight{move, f.pace.second(move.Start), f.pace.second(move.Due), f.pace.second(move.End)}
		if own := [2]int{move.Event, move.Copy}; move.From != move.To && move.Cut == "" && fl.due-fl.start < shortestHop/2 {
			if move.Event != 0 {
				fl.start = min(max(fl.start, arrives[own]), fl.start+longestLag)
			}
			fl.due = fl.start + shortestHop
			fl.end, arrives[own] = fl.due, fl.due
		}
		all = append(all, fl)
	}
	slices.SortStableFunc(all, func(a, b flight) int { return cmp.Compare(a.start, b.start) })
	for spacing := leastSpacing; ; spacing *= 1.25 {
		kept = kept[:0]
		free := map[way]float64{}
		for _, fl := range all {
			// Work at one place is in a cell of its own, so two such tokens do not cover each other.
			apart := spacing == leastSpacing && fl.move.From == fl.move.To && fl.move.From.Member > 0
			if next, used := free[fl.way()]; apart || !used || fl.start >= next {
				kept, free[fl.way()] = append(kept, fl), fl.start+spacing
			}
		}
		if len(kept) <= mostTokens || spacing > f.pace.playing() {
			f.thinned = spacing > leastSpacing
			return kept
		}
	}
}

// waypoint is where a token is at a moment.
type waypoint struct {
	at    tick
	point draw.Point
}

// waypoints returns those of the part of a flight that lies in the clip, or none if it is never in the picture.
func (f *film) waypoints(fl flight, track []draw.Point) (found []waypoint) {
	var box draw.Rect
	along := make([]float64, len(track))
	for i, point := range track {
		if box = box.Union(draw.Around(point, 1, 1)); i > 0 {
			along[i] = along[i-1] + track[i-1].Distance(point)
		}
	}
	from, to := max(fl.start, 0), min(fl.end, f.pace.playing())
	if !box.Overlaps(f.stage) || f.pace.tick(to) <= f.pace.tick(from) {
		return nil
	}
	at := func(second float64) waypoint {
		return waypoint{f.pace.tick(second), scene.Along(track, (second-fl.start)/(fl.due-fl.start))}
	}
	found = append(found, at(from))
	for _, i := range corners(track, 0, len(track)-1) {
		passes := f.pace.tick(fl.start + float64((fl.due-fl.start)*along[i]/along[len(along)-1]))
		if found[len(found)-1].at < passes && passes < f.pace.tick(to) {
			found = append(found, waypoint{passes, track[i]})
		}
	}
	found = append(found, at(to))
	if to < fl.end { // It stands still with the rest of the last frame.
		found = append(found, waypoint{lastTick, at(to).point})
	}
	return found
}

// corners returns the points between two that a token must pass to stay near its track (Douglas and Peucker).
func corners(track []draw.Point, first, last int) []int {
	a, b := track[first], track[last]
	farthest, distance := 0, tolerance
	for i := first + 1; i < last; i++ {
		p := track[i]
		off := math.Abs(float64((b.X-a.X)*(p.Y-a.Y))-float64((b.Y-a.Y)*(p.X-a.X))) / max(1, a.Distance(b))
		if off > distance+1e-6 {
			farthest, distance = i, off
		}
	}
	if farthest == 0 {
		return nil
	}
	return slices.Concat(corners(track, first, farthest), []int{farthest}, corners(track, farthest, last))
}

// carrier is an element that makes one flight after another. Those of one way pass the same points, which its
// keyframes then name once.
type carrier struct {
	way
	frames    keyframes
	busyUntil tick
}

// resting hides a carrier until its next flight.
const resting = "visibility:hidden;animation-timing-function:step-end"

func (c *carrier) fly(points []waypoint) {
	for _, p := range points {
		c.frames.add(fmt.Sprintf("transform:translate(%.0fpx,%.0fpx)", p.point.X, p.point.Y), p.at)
	}
	c.busyUntil = points[len(points)-1].at
	c.frames.add("visibility:visible", points[0].at)
	c.frames.add(resting, c.busyUntil)
}

// writeTokens writes what moves, and notes which tokens the legend needs.
func (f *film) writeTokens() {
	var carriers []*carrier
	for _, fl := range f.flights() {
		m := scene.Moment{Trace: f.Trace, At: fl.move.Start}
		points := f.waypoints(fl, f.view.Arrange(m).Track(*fl.move, m))
		if points == nil {
			continue
		}
		free := slices.IndexFunc(carriers, func(c *carrier) bool { return c.way == fl.way() && c.busyUntil < points[0].at })
		if free < 0 {
			free, carriers = len(carriers), append(carriers, &carrier{way: fl.way()})
			if points[0].at > 0 {
				carriers[free].frames.add(resting, 0)
			}
		}
		carriers[free].fly(points)
	}
	f.body.WriteString(`<g class="off">`)
	for _, c := range carriers {
		f.tokens[c.token] = true
		fmt.Fprintf(&f.body, `<path class="sc-token tone-%s %s" d="%s"/>`, escaped(c.token), f.animation(c.frames), scene.TokenPath(c.token))
	}
	f.body.WriteString("</g>")
}
