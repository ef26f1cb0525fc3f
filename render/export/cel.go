package export

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

// A cel is an element of the picture with all that it shows over time. Frames are drawn whole, by the code that draws
// a still, and merged into one tree of cels, so that what does not change is written once.
type cel struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []*cel     `xml:",any"`
	// key tells a cel from its siblings. Texts at one spot share a key.
	key     string
	changes []change
}

// change is what a cel shows from a moment on: its text, present, or "" for nothing.
type change struct {
	at    tick
	shows string
}

const present = "present"

// parseFrame reads a drawing as cels. Each piece of a path is one, since a cube or a cell comes and goes on its own.
func parseFrame(markup string) ([]*cel, error) {
	var root cel
	if err := xml.Unmarshal([]byte(markup), &root); err != nil {
		return nil, fmt.Errorf("reading a frame: %w", err)
	}
	return split(root.Children), nil
}

func split(elements []*cel) (cels []*cel) {
	for _, c := range elements {
		c.Children = split(c.Children)
		// The class of a text sets its font.
		c.Attrs = slices.DeleteFunc(c.Attrs, func(a xml.Attr) bool { return strings.HasPrefix(a.Name.Local, "font-") })
		if c.XMLName.Local != "path" {
			cels = append(cels, c)
			continue
		}
		for _, piece := range strings.Split(c.attr("d"), "M")[1:] {
			cels = append(cels, c.with("d", "M"+piece))
		}
	}
	seen := map[string]int{}
	for _, c := range cels {
		tag := c.openTag()
		seen[tag]++
		c.key = fmt.Sprint(tag, seen[tag])
	}
	return cels
}

func (c *cel) attr(name string) string {
	for _, attr := range c.Attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// with returns a copy that has another value for an attribute.
func (c *cel) with(name, value string) *cel {
	changed := *c
	changed.Attrs = slices.DeleteFunc(slices.Clone(c.Attrs), func(a xml.Attr) bool { return a.Name.Local == name })
	if value != "" {
		changed.Attrs = append(changed.Attrs, xml.Attr{Name: xml.Name{Local: name}, Value: value})
	}
	return &changed
}

func (c *cel) wearing(class string) *cel {
	return c.with("class", strings.TrimSpace(c.attr("class")+" "+class))
}

func (c *cel) openTag() string {
	tag := "<" + c.XMLName.Local
	for _, attr := range c.Attrs {
		tag += " " + attr.Name.Local + `="` + escaped(attr.Value) + `"`
	}
	return tag
}

// merge makes the children show a frame from a moment on. What lies in a hidden group is left as it was.
func (c *cel) merge(frame []*cel, at tick) {
	shown, next := map[*cel]bool{}, 0
	for _, drawn := range frame {
		index := slices.IndexFunc(c.Children, func(child *cel) bool { return child.key == drawn.key })
		if index < 0 {
			index = next
			c.Children = slices.Insert(c.Children, index, &cel{XMLName: drawn.XMLName, Attrs: drawn.Attrs, key: drawn.key})
		}
		child := c.Children[index]
		shown[child], next = true, max(next, index+1)
		if drawn.XMLName.Local == "text" {
			child.show(drawn.Text, at)
		} else {
			child.show(present, at)
			child.merge(drawn.Children, at)
		}
	}
	for _, child := range c.Children {
		if !shown[child] {
			child.show("", at)
		}
	}
}

func (c *cel) show(what string, at tick) {
	if len(c.changes) == 0 || c.changes[len(c.changes)-1].shows != what {
		c.changes = append(c.changes, change{at, what})
	}
}

// track returns the changes from the start of the loop, given when the parent first shows.
func (c *cel) track(parentFrom tick) []change {
	if c.changes[0].at <= parentFrom {
		return append([]change{{0, c.changes[0].shows}}, c.changes[1:]...)
	}
	return append([]change{{0, ""}}, c.changes...)
}

// writeChildren joins again the pieces of a path that come and go together.
func (f *film) writeChildren(children []*cel, parentFrom tick) {
	for i, c := range children {
		if i > 0 && joins(children[i-1], c) {
			continue
		}
		for _, later := range children[i+1:] {
			if !joins(c, later) {
				break
			}
			c = c.with("d", c.attr("d")+later.attr("d"))
		}
		f.writeCel(c, c.track(parentFrom))
	}
}

func joins(a, b *cel) bool {
	return a.XMLName.Local == "path" && b.XMLName.Local == "path" && a.attr("class") == b.attr("class") && slices.Equal(a.changes, b.changes)
}

func (f *film) writeCel(c *cel, track []change) {
	switch name := c.XMLName.Local; {
	case name == "text" && len(track) == 1:
		fmt.Fprintf(&f.body, "%s>%s</text>", c.openTag(), escaped(track[0].shows))
		return
	case name == "text":
		f.writeReel(c, track)
		return
	case len(track) == 1:
	case len(c.Children) > 0:
		// A child that is visible would show through a hidden group, so a group fades instead.
		c = c.wearing(f.switching(track, "opacity:1", "opacity:0", "faded"))
	default:
		c = c.wearing(f.switching(track, "visibility:visible", "visibility:hidden", "off"))
	}
	if len(c.Children) == 0 {
		f.body.WriteString(c.openTag() + "/>")
		return
	}
	f.body.WriteString(c.openTag() + ">")
	f.writeChildren(c.Children, c.changes[0].at)
	f.body.WriteString("</" + c.XMLName.Local + ">")
}

// switching returns the classes that turn a cel on and off. offClass hides it where nothing is animated.
func (f *film) switching(track []change, on, off, offClass string) string {
	var frames keyframes
	for _, c := range track {
		if c.shows == "" {
			frames.add(off, c.at)
		} else {
			frames.add(on, c.at)
		}
	}
	if track[0].shows == "" {
		return f.animation(frames) + " " + offClass
	}
	return f.animation(frames)
}

// writeReel writes each of a cel's texts once, far below the last, and winds the one that is due into the picture.
func (f *film) writeReel(c *cel, track []change) {
	var texts []string
	var frames keyframes
	for _, each := range track {
		if !slices.Contains(texts, each.shows) {
			texts = append(texts, each.shows)
		}
		frames.add(fmt.Sprintf("transform:translateY(-%dpx)", slices.Index(texts, each.shows)*f.reelPitch), each.at)
	}
	f.body.WriteString(c.wearing(f.animation(frames)).openTag() + ">")
	skipped := 0
	for _, text := range texts {
		switch {
		case text == "":
			skipped++
			continue
		case skipped == 0:
			f.body.WriteString(escaped(text))
		default:
			fmt.Fprintf(&f.body, `<tspan x="%s" dy="%d">%s</tspan>`, c.attr("x"), skipped*f.reelPitch, escaped(text))
		}
		skipped = 1
	}
	f.body.WriteString("</text>")
}
