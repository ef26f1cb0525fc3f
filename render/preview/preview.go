// Package preview draws the image that a chat or a social site shows for a link to a page.
//
// It is not for use outside pipebook.
package preview

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/pipebook/pipebook/render/draw"
)

// The size of the image, in pixels.
const (
	Width  = 1200
	Height = 630
)

const (
	margin    = 80
	textWidth = Width - 2*margin
	// The title and the description share the space from textTop down to textBottom.
	textTop    = 140
	textBottom = 440
)

// Card is the text of a preview. Text that does not fit ends in an ellipsis.
type Card struct {
	Site, Title, Description string
}

// PNG draws a card. It is safe for concurrent use.
func PNG(card Card) ([]byte, error) {
	page := *backdrop()
	page.Pix = slices.Clone(page.Pix)
	for _, line := range card.lines() {
		if err := write(&page, line); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, &page)
	return out.Bytes(), err
}

type line struct {
	text     string
	font     draw.Font
	ink      ink
	baseline float64
}

func (c Card) lines() []line {
	site, title, description := draw.Bold(30), draw.Bold(68), draw.Regular(31)
	if len(title.Wrap(c.Title, textWidth)) > 2 {
		title = draw.Bold(50)
	}
	lines := []line{{site.Fit(strings.Join(strings.Fields(c.Site), " "), textWidth), site, inkAccent, 100}}
	y := float64(textTop)
	for _, text := range clamp(title, c.Title, 3) {
		y += float64(title.Size * 1.14)
		lines = append(lines, line{text, title, inkText, y})
	}
	y += 24
	const descriptionPitch = 44
	for _, text := range clamp(description, c.Description, min(3, int((textBottom-y)/descriptionPitch))) {
		y += descriptionPitch
		lines = append(lines, line{text, description, inkMuted, y})
	}
	return lines
}

// clamp wraps text into at most this many lines.
func clamp(font draw.Font, text string, most int) []string {
	lines := font.Wrap(strings.Join(strings.Fields(text), " "), textWidth)
	if len(lines) > most {
		lines = append(lines[:most-1], lines[most-1]+" "+lines[most])
	}
	for i := range lines {
		lines[i] = font.Fit(lines[i], textWidth)
	}
	return lines
}

func write(page *image.Paletted, l line) error {
	x := float64(margin)
	for _, r := range l.text {
		shape, err := glyph(l.font, r)
		if err != nil {
			return err
		}
		stamp(page, shape, image.Pt(int(x+0.5), int(l.baseline)), l.ink)
		x += l.font.Width(string(r))
	}
	return nil
}
