package export

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pipebook/pipebook/sim/trace"
)

// These are seconds of the animation.
const (
	// A stretch in which nothing moves takes skipTakes, if it would last longer than quiet.
	quiet     = 3.0
	skipTakes = 1.0
	// lastLook holds the last frame before the loop starts again.
	lastLook = 2.0
	// longestNatural is how long an animation is at most, unless its speed is given.
	longestNatural = 100.0
)

// tick is a moment of the animation, in hundredths of a percent of its loop.
type tick int

const lastTick tick = 10_000

// String spells a keyframe's selector.
func (t tick) String() string {
	percent := strconv.FormatFloat(float64(t)/100, 'f', -1, 64)
	return strings.Replace("^"+percent, "^0.", "^.", 1)[1:] + "%"
}

// pace maps the time of the run to that of the animation. Both run evenly from one knot to the next.
type pace struct {
	speed      float64
	run, shown []float64
}

// naturalPace is that of the least round speed that keeps the animation short.
func naturalPace(c *Clip) (p *pace) {
	for _, speed := range []float64{1, 2, 3, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 24 * 3600} {
		if p = newPace(c, speed); p.playing() <= longestNatural {
			break
		}
	}
	return p
}

func newPace(c *Clip, speed float64) *pace {
	p := &pace{speed: speed, run: []float64{c.From.Seconds()}, shown: []float64{0}}
	reach := func(at, takes float64) {
		p.run, p.shown = append(p.run, at), append(p.shown, p.playing()+takes)
	}
	playTo := func(at float64) { reach(at, (at-p.run[len(p.run)-1])/speed) }
	busyUntil := c.From.Seconds()
	for _, span := range busySpans(c) {
		if from := span[0].Seconds(); from-busyUntil > quiet*speed {
			playTo(busyUntil + speed/2)
			reach(from-speed/4, skipTakes)
		}
		busyUntil = max(busyUntil, span[1].Seconds())
	}
	playTo(max(c.To, c.From+1).Seconds())
	return p
}

// busySpans lists, by their starts, the hops and the marked notes of a clip, and its end.
func busySpans(c *Clip) [][2]trace.Millis {
	spans := [][2]trace.Millis{{c.To, c.To}}
	for _, move := range c.Trace.Moves {
		if move.Token != "" && move.From != move.To && c.overlaps(move.Start, move.End) {
			spans = append(spans, [2]trace.Millis{move.Start, move.End})
		}
	}
	for _, note := range c.Trace.Notes {
		if note.Mark != "" && c.overlaps(note.At, note.At) {
			spans = append(spans, [2]trace.Millis{note.At, note.At})
		}
	}
	slices.SortFunc(spans, func(a, b [2]trace.Millis) int { return cmp.Compare(a[0], b[0]) })
	return spans
}

// playing is how many seconds the clock runs, and loop how many one round of the animation takes.
func (p *pace) playing() float64 { return p.shown[len(p.shown)-1] }
func (p *pace) loop() float64    { return p.playing() + lastLook }

// second says when a moment of the run is shown. Outside the clip, the speed goes on as it is.
func (p *pace) second(at trace.Millis) float64 {
	return interpolate(p.run, p.shown, at.Seconds(), 1/p.speed)
}

// moment says what is shown at a second.
func (p *pace) moment(second float64) trace.Millis {
	return trace.Millis(math.Round(1000 * interpolate(p.shown, p.run, second, p.speed)))
}

func (p *pace) tick(second float64) tick {
	return tick(math.Round(second / p.loop() * float64(lastTick)))
}

func interpolate(xs, ys []float64, x, slopeOutside float64) float64 {
	after, _ := slices.BinarySearch(xs, x)
	from, slope := max(0, after-1), slopeOutside
	if 0 < after && after < len(xs) {
		slope = (ys[after] - ys[from]) / (xs[after] - xs[from])
	}
	return ys[from] + float64(slope*(x-xs[from]))
}
