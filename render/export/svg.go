package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"

	"math"
	"slices"
	"strings"

	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/render/scene"
	"github.com/pipebook/pipebook/sim/trace"
)

const (
	// width is about that of a README's column. The scene is scaled to fit it.
	width       = 900
	margin      = 16
	largestZoom = 1.3
	// Parts are drawn framesASecond times, and at most mostFrames. Tokens move smoothly in between.
	framesASecond = 5
	mostFrames    = 300
)

// SVGOptions says how a clip is shown.
type SVGOptions struct {
	// View is the scene's first if it is empty. Parts crops it to the box round them.
	View  string
	Parts []string
	// Speed is in seconds of the run for each of the animation. With 0, it is the least that keeps the animation short.
	Speed float64
	// Theme is one of Themes.
	Theme string
	// SceneCSS is site/web/scene/scene.css.
	SceneCSS string
}

// Animation is an SVG file that loops with CSS alone.
type Animation struct {
	File []byte
	// Seconds is the length of one loop.
	Seconds, Speed float64
	// Thinned says that there were too many moves to draw them all.
	Thinned bool
}

// film is an animation in the making.
type film struct {
	*Clip
	view *scene.View
	pace *pace
	// stage is the part of the scene that shows.
	stage draw.Rect
	// reelPitch is a distance that takes anything out of the picture.
	reelPitch int
	tokens    map[string]bool
	thinned   bool

	body, animations strings.Builder
	classes          map[string]string
}

// SVG animates a clip. A reader who prefers reduced motion gets one moment of it.
func SVG(ctx context.Context, c *Clip, options SVGOptions) (*Animation, error) {
	view, err := c.Scene.View(options.View)
	if err != nil {
		return nil, err
	}
	f := &film{Clip: c, view: view, tokens: map[string]bool{}, classes: map[string]string{}}
	if options.Speed > 0 {
		f.pace = newPace(c, options.Speed)
	} else {
		f.pace = naturalPace(c)
	}
	for _, frame := range f.frames() {
		f.stage = f.stage.Union(view.Arrange(scene.Moment{Trace: c.Trace, At: frame.moment}).Bounds(options.Parts...).Grow(4))
	}
	f.reelPitch = int(max(f.stage.H, width)/1000+1) * 1000

	zoom := min(largestZoom, (width-2*margin)/f.stage.W)
	window := draw.Rect{X: (width - f.stage.W*zoom) / 2, Y: headerHeight, W: f.stage.W * zoom, H: math.Ceil(f.stage.H * zoom)}
	fmt.Fprintf(&f.body, `<svg x="%s" y="%s" width="%s" height="%s" viewBox="%s %s %s %s">`,
		numbers(window.X, window.Y, window.W, window.H, f.stage.X, f.stage.Y, f.stage.W, f.stage.H)...)
	if err := f.writeFrames(ctx, f.drawStage); err != nil {
		return nil, err
	}
	f.writeTokens()
	f.body.WriteString("</svg>")
	height, err := f.writeSurround(ctx, window.Bottom())
	if err != nil {
		return nil, err
	}
	return &Animation{f.file(height, options), f.pace.loop(), f.pace.speed, f.thinned}, nil
}

func numbers(values ...float64) []any {
	texts := make([]any, len(values))
	for i, value := range values {
		texts[i] = draw.Number(value)
	}
	return texts
}

// frame is a moment at which the parts are drawn.
type frame struct {
	at     tick
	moment trace.Millis
}

func (f *film) frames() (frames []frame) {
	count := int(min(mostFrames, math.Ceil(f.pace.playing()*framesASecond)))
	for i := range count + 1 {
		second := f.pace.playing() * float64(i) / float64(count)
		if at := f.pace.tick(second); i == 0 || at > frames[len(frames)-1].at {
			frames = append(frames, frame{at, f.pace.moment(second)})
		}
	}
	return frames
}

// writeFrames animates the layers that paint gives for each frame.
func (f *film) writeFrames(ctx context.Context, paint func(at trace.Millis, layer func(id string, drawing *draw.SVG))) (err error) {
	root, parsed := new(cel), map[string][]*cel{}
	for _, frame := range f.frames() {
		var layers []*cel
		seen := map[string]int{}
		paint(frame.moment, func(id string, drawing *draw.SVG) {
			markup := drawing.String()
			if _, known := parsed[markup]; !known && err == nil {
				parsed[markup], err = parseFrame(markup)
			}
			seen[id]++
			for _, c := range parsed[markup] {
				own := *c
				own.key = fmt.Sprint(id, seen[id], c.key)
				layers = append(layers, &own)
			}
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		root.merge(layers, frame.at)
	}
	f.writeChildren(root.Children, 0)
	return nil
}

func (f *film) drawStage(at trace.Millis, layer func(string, *draw.SVG)) {
	// Each link looks through the moves for one that it carries, so it gets only those that are under way.
	now := *f.Trace
	now.Moves = nil
	for _, move := range f.Trace.Moves {
		if move.Start > at {
			break
		}
		if at < move.End {
			now.Moves = append(now.Moves, move)
		}
	}
	m := scene.Moment{Trace: &now, At: at}
	window := draw.New(0, 0)
	window.Bounds = f.stage
	f.view.Arrange(m).DrawLayers(window, func(id string, paint func(*draw.SVG, scene.Moment)) {
		drawing := draw.New(0, 0)
		paint(drawing, m)
		layer(id, drawing)
	})
}

// poster is the second that stands for the whole: soon after the first fault, or else the middle.
func (f *film) poster() float64 {
	first := slices.IndexFunc(f.Trace.Notes, func(n trace.Note) bool { return n.Mark == trace.MarkFault && f.overlaps(n.At, n.At) })
	if first < 0 {
		return f.pace.playing() / 2
	}
	return min(f.pace.playing(), f.pace.second(f.Trace.Notes[first].At)+2)
}

func (f *film) file(height float64, options SVGOptions) []byte {
	timing := fmt.Sprintf(".film *{animation-duration:%.2fs;animation-timing-function:step-end;animation-iteration-count:infinite}"+
		"@media print,(prefers-reduced-motion:reduce){.film *{animation-delay:-%.2fs;animation-play-state:paused}}\n", f.pace.loop(), f.poster())
	css := themed(options.Theme, minified(options.SceneCSS+filmCSS)) + timing + f.animations.String()
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" class="film scene" role="img" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s">`+"\n",
		numbers(width, height)...)
	fmt.Fprintf(&out, "<title>%s</title>\n<desc>%s</desc>\n<style>%s</style>\n", escaped(f.Title), escaped(f.Summary), css)
	// The inner svg keeps the reels from showing where the picture is given more room than it fills.
	fmt.Fprintf(&out, `<svg width="%s" height="%s"><rect class="film-card" x=".5" y=".5" width="%s" height="%s" rx="12"/>`,
		numbers(width, height, width-1, height-1)...)
	out.WriteString(f.body.String() + "</svg></svg>\n")
	return out.Bytes()
}

// escaped also replaces what XML cannot hold, such as a control character.
func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // A strings.Builder does not fail.
	return out.String()
}
