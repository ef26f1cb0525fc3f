package preview

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/tdewolff/canvas"
	"github.com/tdewolff/canvas/renderers/rasterizer"

	"github.com/pipebook/pipebook/render/draw"
)

// A site has a preview for each page, so speed matters. Nothing in the image overlaps, so every pixel is the
// background with some share of one ink. That fits a palette, which is many times quicker to compress, and lets
// each glyph be rasterized once.

// ink is an index of inks.
type ink uint8

const (
	inkText ink = iota
	inkMuted
	inkAccent
	inkLine
	inkEvent
	inkMessage
	inkRequest
	inkOK
)

// The colours are those of the site's dark theme.
var (
	background = canvas.Hex("#0f1217")
	inks       = [...]string{"#e7eaf0", "#a2abbb", "#8fb0ff", "#566176", "#fbbf3c", "#b091ff", "#2fcfb2", "#55d67f"}
)

const shades = 256 / len(inks)

func palette() color.Palette {
	var colours color.Palette
	for _, hex := range inks {
		full := canvas.Hex(hex)
		for shade := range shades {
			mix := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*shade/(shades-1)) }
			colours = append(colours, color.RGBA{mix(background.R, full.R), mix(background.G, full.G), mix(background.B, full.B), 255})
		}
	}
	return colours
}

// mask rasterizes a path whose y grows upward. The mask's bounds are in pixels from the path's origin, y downward.
func mask(path *canvas.Path) *image.RGBA {
	if path.Empty() {
		return &image.RGBA{}
	}
	b := path.Bounds()
	bounds := image.Rect(int(math.Floor(b.X0)), int(math.Floor(-b.Y1)), int(math.Ceil(b.X1)), int(math.Ceil(-b.Y0))).Inset(-1)
	pixels := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	raster := rasterizer.FromImage(pixels, canvas.DPMM(1), canvas.LinearColorSpace{})
	raster.RenderPath(path, canvas.DefaultStyle, canvas.Identity.Translate(float64(-bounds.Min.X), float64(bounds.Max.Y)))
	raster.Close()
	pixels.Rect = bounds
	return pixels
}

func stamp(page *image.Paletted, shape *image.RGBA, at image.Point, colour ink) {
	area := shape.Rect.Add(at).Intersect(page.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			shade := int(shape.RGBAAt(x-at.X, y-at.Y).A) * shades / 256
			if pixel := &page.Pix[page.PixOffset(x, y)]; shade > int(*pixel)%shades {
				*pixel = uint8(int(colour)*shades + shade)
			}
		}
	}
}

type glyphKey struct {
	font draw.Font
	rune rune
}

var glyphs sync.Map // glyphKey → *image.RGBA

func glyph(font draw.Font, r rune) (*image.RGBA, error) {
	if shape, found := glyphs.Load(glyphKey{font, r}); found {
		return shape.(*image.RGBA), nil
	}
	outline, err := font.Outline(string(r))
	if err != nil {
		return nil, err
	}
	shape := mask(outline)
	glyphs.Store(glyphKey{font, r}, shape)
	return shape, nil
}

// backdrop is the part that all previews share: a small pipeline along the bottom.
var backdrop = sync.OnceValue(func() *image.Paletted {
	const middle, boxWidth, boxHeight, pitch, square = 528, 170, 68, 290, 20
	page := image.NewPaletted(image.Rect(0, 0, Width, Height), palette())
	frame := canvas.RoundedRectangle(boxWidth, boxHeight, 14).Append(canvas.RoundedRectangle(boxWidth-6, boxHeight-6, 11).Translate(3, 3).Reverse())
	for i, colour := range []ink{inkEvent, inkMessage, inkRequest, inkOK} {
		left := margin + i*pitch
		stamp(page, mask(frame), image.Pt(left, middle+boxHeight/2), colour)
		for slot := range 4 {
			filled := colour
			if slot < i {
				filled = inkLine
			}
			stamp(page, mask(canvas.RoundedRectangle(square, square, 4)), image.Pt(left+27+slot*32, middle+square/2), filled)
		}
		if i > 0 {
			arrow := canvas.MustParseSVGPath("M0 1.5H80V9L96 0 80-9V-1.5H0z")
			stamp(page, mask(arrow), image.Pt(left-pitch+boxWidth+12, middle), inkLine)
		}
	}
	return page
})
