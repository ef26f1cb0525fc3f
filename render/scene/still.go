package scene

import (
	"slices"

	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/sim/trace"
)

// stillMargin lies round what a still shows.
const stillMargin = 14

// StillOptions says what a still shows.
type StillOptions struct {
	// View is the first if it is empty.
	View string
	// Parts crops the still to the box round them.
	Parts []string
	// Trace and At give the state. With no Trace, the parts are empty.
	Trace *trace.Trace
	At    trace.Millis
}

// Still draws a view at one moment. The page needs site/web/scene/scene.css.
func (s *Scene) Still(options StillOptions) (*draw.SVG, error) {
	view, err := s.View(options.View)
	if err != nil {
		return nil, err
	}
	m := Moment{options.Trace, options.At}
	a := view.Arrange(m)
	svg := draw.New(0, 0)
	svg.Title, svg.Bounds = view.Title, a.crop(options.Parts).Grow(stillMargin)
	svg.Group("scene", func() {
		a.Draw(svg, m)
		a.drawTokens(svg, m)
	})
	return svg, nil
}

// crop is the box round some parts, grown to hold each box that it would cut in two.
func (a *Arrangement) crop(parts []string) draw.Rect {
	wanted := a.Bounds(parts...)
	crop := wanted
	for _, node := range a.Nodes {
		if !node.holdsOthers() && wanted.Grow(stillMargin).Overlaps(node.Box.Grow(-padding)) {
			crop = crop.Union(node.Extent.Rect)
		}
	}
	return crop
}

// Draw draws all but the tokens, inside a group of the class "scene". It leaves out what lies beyond svg.Bounds.
func (a *Arrangement) Draw(svg *draw.SVG, m Moment) {
	a.DrawLayers(svg, func(_ string, layer func(*draw.SVG, Moment)) { layer(svg, m) })
}

// DrawLayers calls each, from the bottom up, with every piece of the picture that can change on its own. An
// animation draws a piece at several moments, and keeps those drawings that differ.
func (a *Arrangement) DrawLayers(svg *draw.SVG, each func(id string, layer func(*draw.SVG, Moment))) {
	nodes := func(grounds bool) {
		for _, node := range a.Nodes {
			if node.holdsOthers() == grounds && node.Extent.Overlaps(svg.Bounds) {
				each(node.ID, func(svg *draw.SVG, m Moment) { a.drawNode(svg, node, m) })
			}
		}
	}
	nodes(true)
	for _, link := range a.Links {
		if link.extent().Overlaps(svg.Bounds) {
			each(link.From+" "+link.To, func(svg *draw.SVG, m Moment) { a.drawLink(svg, link, m) })
		}
	}
	for _, connections := range a.Connections {
		each(connections.Pool+" pins", func(svg *draw.SVG, m Moment) { a.paintConnections(connections, m).draw(svg) })
	}
	nodes(false)
}

// drawTokens draws the moves that are under way.
func (a *Arrangement) drawTokens(svg *draw.SVG, m Moment) {
	var tails, tokens layers
	for _, move := range m.moves() {
		track := a.Track(move, m)
		if track == nil {
			continue
		}
		share := float64(m.At-move.Start) / float64(move.Due-move.Start)
		if at := Along(track, share); svg.Bounds.Overlaps(draw.Around(at, 14, 14)) {
			tails.add("sc-tail tone-"+move.Token, paintTail(at, Along(track, max(0, share-tailLength/length(track)))))
			tokens.add("sc-token tone-"+move.Token, Line(at)+shape(move.Token))
		}
	}
	append(tails, tokens...).draw(svg)
}

// down is true also of a node on a plate that is down.
func (a *Arrangement) down(node *Node, m Moment) bool {
	return node != nil && (m.gauge(node.Shows, 0, "down").Number != 0 || a.down(a.node(node.Within), m))
}

func classIf(condition bool, class string) string {
	if condition {
		return " " + class
	}
	return ""
}

// drawText takes a point on the baseline, where draw wants the middle of the line. The class sets the anchor.
func drawText(svg *draw.SVG, class string, at draw.Point, text string) {
	font := fontOf(class)
	svg.Text(class, at.Add(0, -0.35*font.Size), font, draw.Start, text)
}

func (a *Arrangement) drawNode(svg *draw.SVG, node *Node, m Moment) {
	class := "sc-node" + classIf(node.Tone != "", "tone-"+node.Tone) + classIf(a.down(node, m), "is-down") +
		classIf(slices.Contains(m.failed(node), 0), "is-failing")
	svg.Group(class, func() {
		for _, mark := range node.Marks {
			if m.holds(mark.If, node.Shows) {
				drawMark(svg, node, mark, m)
			}
		}
	}, draw.Attr{Name: "transform", Value: path("translate(%s %s)", node.Box.X, node.Box.Y)})
}

func drawMark(svg *draw.SVG, node *Node, mark Mark, m Moment) {
	gauge := func(key string) trace.Value { return m.gauge(node.Shows, 0, key) }
	switch mark.Kind {
	case "shape":
		drawPath(svg, mark.Class, mark.D)
	case "label":
		drawText(svg, mark.Class, mark.At.Point, mark.Text)
	case "readout":
		drawText(svg, mark.Class, mark.At.Point, readoutText(mark, gauge))
	case "bar":
		drawPath(svg, mark.Class, paintBar(mark.Box.Rect, gauge(mark.Gauge).Number, gauge(mark.Max).Number))
	case "cubes":
		paintStock(mark, m.gauges(node)).draw(svg)
	case "cells":
		paintCells(mark.Box.Rect, m.members(node)).draw(svg)
	}
}

func (a *Arrangement) drawLink(svg *draw.SVG, link *Link, m Moment) {
	idle := !m.holds(link.Active, "")
	if (link.Quiet || idle && link.Label == nil) && !a.carries(link, m) {
		return
	}
	down := a.down(a.node(link.From), m) || a.down(a.node(link.To), m)
	svg.Group("sc-link"+classIf(link.Tone != "", "tone-"+link.Tone)+classIf(down, "is-down")+classIf(idle && link.Label != nil, "is-faint"), func() {
		points := bare(link.Points)
		drawPath(svg, "sc-line"+classIf(link.Dashed, "is-dashed"), Line(points...))
		if link.Arrows != "none" {
			drawPath(svg, "sc-head", arrowhead(points[len(points)-2], points[len(points)-1]))
		}
		if link.Arrows == "both" {
			drawPath(svg, "sc-head", arrowhead(points[1], points[0]))
		}
		if ask := bare(link.Ask); len(ask) > 0 {
			drawPath(svg, "sc-line is-ask", Line(ask...))
			drawPath(svg, "sc-head", arrowhead(ask[len(ask)-2], ask[len(ask)-1]))
		}
		if link.Label != nil {
			for i, line := range link.Label.Lines {
				drawText(svg, "sc-small is-middle", link.Label.At.Add(0, float64(i*lineHeight)), line)
			}
		}
	})
}

// carries says whether a token is on its way over a link.
func (a *Arrangement) carries(link *Link, m Moment) bool {
	tried := map[[2]string]bool{}
	return slices.ContainsFunc(m.moves(), func(move trace.Move) bool {
		ends := [2]string{move.From.Part, move.To.Part}
		if tried[ends] {
			return false
		}
		tried[ends] = true
		route := a.Route(ends[0], ends[1])
		return route != nil && slices.Contains(route.Links, link)
	})
}
