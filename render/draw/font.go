package draw

import (
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/tdewolff/canvas"
)

// Font is Liberation Sans, which has the widths of Arial, at a size in pixels.
type Font struct {
	Size float64
	Bold bool
}

// Regular is the regular weight at a size.
func Regular(size float64) Font { return Font{Size: size} }

// Bold is the bold weight at a size.
func Bold(size float64) Font { return Font{Size: size, Bold: true} }

// typeface is a font with its advances read once. The shaper of canvas is slow and cannot be shared between
// goroutines, and CSS turns kerning off, so a sum of advances is the true width.
type typeface struct {
	font *canvas.Font
	// shaping guards the shaper of font.
	shaping sync.Mutex
	// advances is in ems, by rune. It ends after the arrows, signs and shapes.
	advances [0x2700]float32
}

var (
	regularFace = sync.OnceValue(func() *typeface { return loadTypeface(liberationsansregular.TTF, canvas.FontRegular) })
	boldFace    = sync.OnceValue(func() *typeface { return loadTypeface(liberationsansbold.TTF, canvas.FontBold) })
)

// fallbackAdvance is the room, in ems, for a character that the browser takes from another font.
const fallbackAdvance = 1.1

func loadTypeface(ttf []byte, style canvas.FontStyle) *typeface {
	font, err := canvas.LoadFont(ttf, 0, style)
	if err != nil {
		panic("the embedded font does not load: " + err.Error())
	}
	face := &typeface{font: font}
	for r := range rune(len(face.advances)) {
		if glyph := font.GlyphIndex(r); glyph != 0 {
			face.advances[r] = float32(font.GlyphAdvance(glyph)) / float32(font.Head.UnitsPerEm)
		} else if !unicode.In(r, unicode.Mn, unicode.Cf) {
			face.advances[r] = fallbackAdvance
		}
	}
	return face
}

func (f Font) typeface() *typeface {
	if f.Bold {
		return boldFace()
	}
	return regularFace()
}

func (t *typeface) advance(r rune) float64 {
	if int(r) < len(t.advances) {
		return float64(t.advances[r])
	}
	return fallbackAdvance
}

// Width measures one line of text.
func (f Font) Width(text string) float64 {
	face, ems := f.typeface(), 0.0
	for _, r := range text {
		ems += face.advance(r)
	}
	return float64(ems * f.Size)
}

// Outline returns the shape of text, from the origin at the left of its baseline, with y growing upward as canvas has it.
func (f Font) Outline(text string) (*canvas.Path, error) {
	face := f.typeface()
	face.shaping.Lock()
	defer face.shaping.Unlock()
	path, _, err := face.font.Face(f.Size/pixelsPerPoint, canvas.Black).ToPath(text)
	return path, err
}

// Widest is the width of the longest line.
func (f Font) Widest(lines []string) float64 {
	widest := 0.0
	for _, line := range lines {
		widest = max(widest, f.Width(line))
	}
	return widest
}

// LineHeight is the distance from one line to the next.
func (f Font) LineHeight() float64 { return float64(f.Size * 1.25) }

// Wrap breaks text into lines no wider than width: at newlines, then at spaces, then after a hyphen or a slash.
// A word that is still too long stays whole, for a check to find. Empty text has no lines.
func (f Font) Wrap(text string, width float64) []string {
	var lines []string
	for paragraph := range strings.Lines(strings.TrimSpace(text)) {
		line := ""
		// A no-break space is not a place to break, though strings.Fields takes it for one.
		for word := range strings.FieldsFuncSeq(paragraph, func(r rune) bool { return r != '\u00a0' && unicode.IsSpace(r) }) {
			joint := " "
			for _, piece := range f.pieces(word, width) {
				switch {
				case line == "":
					line = piece
				case f.Width(line+joint+piece) <= width+slack:
					line += joint + piece
				default:
					lines, line = append(lines, line), piece
				}
				joint = ""
			}
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (f Font) pieces(word string, width float64) []string {
	var pieces []string
	for f.Width(word) > width+slack {
		cut := strings.IndexAny(word, "-/") + 1
		if cut == 0 || cut == len(word) {
			break
		}
		pieces, word = append(pieces, word[:cut]), word[cut:]
	}
	return append(pieces, word)
}

// Balance is Wrap with lines of about the same length, as a centred label needs.
func (f Font) Balance(text string, width float64) []string {
	lines := f.Wrap(text, width)
	longestWord := f.Widest(strings.Fields(text))
	for len(lines) > 1 {
		narrower := f.Widest(lines) - 1
		if narrower < longestWord {
			break
		}
		tighter := f.Wrap(text, narrower)
		if len(tighter) > len(lines) || f.Widest(tighter) > narrower+slack {
			break
		}
		lines = tighter
	}
	return lines
}

// Fit shortens text to width, with an ellipsis.
func (f Font) Fit(text string, width float64) string {
	if f.Width(text) <= width {
		return text
	}
	face, room := f.typeface(), (width-f.Width("…"))/f.Size
	for i, r := range text {
		if room -= face.advance(r); room < 0 {
			return strings.TrimSpace(text[:i]) + "…"
		}
	}
	return text
}
