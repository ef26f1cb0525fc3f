package figure

import (
	"math"
	"slices"

	"github.com/pipebook/pipebook/render/draw"
)

// caption is the label of a link, in its place.
type caption struct {
	lines  []string
	top    draw.Point
	anchor draw.Anchor
}

// captionGap parts a label from its own line.
const captionGap = 5

// placeCaption finds the best free place beside a link: on few lines, at the middle of a long stretch,
// and nearer to its own line than to any other.
func (p *plan) placeCaption(link int) bool {
	text, route := p.Links[link].Label, p.routes[link]
	var best draw.Rect
	bestCost := math.Inf(1)
	for _, width := range []float64{190, 150, 120, 96, 80, 64, 48, 0} {
		lines := p.note.Balance(text, width)
		if len(lines) == 0 {
			return true
		}
		w, h := p.note.Widest(lines), float64(float64(len(lines))*p.note.LineHeight())
		for i := 1; i < len(route); i++ {
			length := route[i-1].Distance(route[i])
			for _, eighths := range []float64{4, 3, 5, 2, 6, 1, 7} {
				on := route[i-1].Toward(route[i], length*eighths/8)
				for side, place := range besideLine(on, route[i-1].Y == route[i].Y, w, h) {
					cost := float64(10*len(lines)+side) + 6*math.Abs(eighths-4) - min(length, 160)/4
					if cost >= bestCost || !p.roomFor(place.rect) {
						continue
					}
					if cost += p.confusion(link, place.rect); cost < bestCost {
						best, bestCost = place.rect, cost
						p.captions[link] = caption{lines, draw.Pt(place.x, place.rect.Y), place.anchor}
					}
				}
			}
		}
	}
	p.taken.Labels = append(p.taken.Labels, draw.Label{Text: text, Rect: best})
	return !math.IsInf(bestCost, 1)
}

type place struct {
	rect   draw.Rect
	x      float64
	anchor draw.Anchor
}

func besideLine(on draw.Point, level bool, w, h float64) [2]place {
	if level {
		return [2]place{
			{draw.Around(on.Add(0, -h/2-captionGap+1), w, h), on.X, draw.Middle},
			{draw.Around(on.Add(0, h/2+captionGap), w, h), on.X, draw.Middle},
		}
	}
	const gap = captionGap + 2
	return [2]place{
		{draw.Around(on.Add(w/2+gap, 0), w, h), on.X + gap, draw.Start},
		{draw.Around(on.Add(-w/2-gap, 0), w, h), on.X - gap, draw.End},
	}
}

func (p *plan) roomFor(r draw.Rect) bool {
	return !slices.ContainsFunc(p.boxes, r.Grow(3).Overlaps) && p.taken.Free(r.Grow(2))
}

// confusion is the cost of a place so near another link that the label could be taken for that link's.
func (p *plan) confusion(link int, r draw.Rect) float64 {
	for other, route := range p.routes {
		if other != link && r.Grow(2*captionGap).CrossedBy(route...) {
			return 60
		}
	}
	return 0
}
