package scene

import (
	"maps"
	"slices"
	"strings"
)

// shapes holds the outline of each token of docs/trace.md, and of the ask of a pull. Each starts with a relative
// move from its middle, so that many can share one path, and stays within 7 units of it.
var shapes = map[string]string{
	"event":   "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
	"message": "m0-6.5l6.5 6.5-6.5 6.5-6.5-6.5z",
	"copy":    "m-4.2-4.2h8.4v8.4h-8.4z",
	"ack":     "m-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z",
	"request": "m-4.5-5.8l10.5 5.8-10.5 5.8z",
	"sql":     "m-4.6-3.6a4.6 2.2 0 0 1 9.2 0v7.2a4.6 2.2 0 0 1-9.2 0z",
	"query":   "m0-5.8l5.6 4.1-2.1 6.6h-7l-2.1-6.6z",
	"ok":      "m-6.2 .4l2.4-2.4 2.3 2.3 5.4-5.4 2.4 2.4-7.8 7.8z",
	"fail":    "m0-2.4l3.3-3.3 2.4 2.4-3.3 3.3 3.3 3.3-2.4 2.4-3.3-3.3-3.3 3.3-2.4-2.4 3.3-3.3-3.3-3.3 2.4-2.4z",
	"dead":    "m-2.4-5.8h4.8l3.4 3.4v4.8l-3.4 3.4h-4.8l-3.4-3.4v-4.8zm-1.1 4.7v2.2h7v-2.2z",
	"archive": "m-5.8-4.6h11.6l-2.2 9.6h-7.2z",
	"poison":  "m0-7l2 3.5h4.1l-2.1 3.5 2.1 3.5h-4.1l-2 3.5-2-3.5h-4.1l2.1-3.5-2.1-3.5h4.1z",
	"retry":   "m-6 0l6.2-5.8v3.4h5.4v4.8h-5.4v3.4z",
	"alert":   "m0-6.2l6.4 11h-12.8z",
	"ask":     "m-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0z",
}

// TokenPath returns the outline of a token round (0, 0), as SVG path data. An unknown token looks like an event.
// "ask" is the ring of a pull, to be stroked; the others are filled.
func TokenPath(token string) string { return "M0 0" + shape(token) }

func shape(token string) string {
	if d, ok := shapes[token]; ok {
		return d
	}
	return shapes["event"]
}

// Tokens lists the tokens that a trace can have.
func Tokens() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(shapes)), func(name string) bool { return name == "ask" })
}

// tones lists the colours of scene.css that a part or a link can wear.
func tones() []string { return append(Tokens(), "storage", "reader", "pin-1", "pin-2", "pin-3") }

// looks lists the cubes and cells that site/web/stage2d/legend.ts can draw.
var looks = strings.Fields("visible inFlight delayed blocked held copy row behind dead idle busy waiting load starting stopping standby failed")
