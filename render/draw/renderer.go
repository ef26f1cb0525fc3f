package draw

import (
	"image"
	"math"

	"github.com/tdewolff/canvas"
)

// Paint lets any canvas code draw, with one class in place of its colours. The context has y growing downward.
func (s *SVG) Paint(class string, paint func(*canvas.Context)) {
	context := canvas.NewContext(s)
	context.SetCoordSystem(canvas.CartesianIV)
	s.pen = class
	paint(context)
	s.pen = ""
}

// Size is part of canvas.Renderer.
func (s *SVG) Size() (width, height float64) { return s.Bounds.W, s.Bounds.H }

// downward undoes the upward y of canvas.
func (s *SVG) downward(m canvas.Matrix) canvas.Matrix {
	return canvas.Identity.ReflectYAbout(s.Bounds.H / 2).Mul(m)
}

// RenderPath is part of canvas.Renderer. The class given to Paint stands for the style.
func (s *SVG) RenderPath(path *canvas.Path, _ canvas.Style, m canvas.Matrix) {
	s.Path(s.pen, path.Copy().Transform(s.downward(m)))
}

// pixelsPerPoint is how canvas scales a font size, when one of its millimetres is one of our pixels.
const pixelsPerPoint = 25.4 / 72

// RenderText is part of canvas.Renderer. The text stays text.
func (s *SVG) RenderText(text *canvas.Text, m canvas.Matrix) {
	text.WalkSpans(func(x, y float64, span canvas.TextSpan) {
		font := Font{Size: span.Face.Size, Bold: span.Face.Style.Weight() == canvas.FontBold}
		at := s.downward(m).Dot(canvas.Point{X: x, Y: y})
		s.Text(s.pen, Point{at.X, at.Y - font.Size*baselineDrop}, font, Start, span.Text)
	})
}

// RenderImage is part of canvas.Renderer. It panics: a bitmap cannot follow the theme.
func (s *SVG) RenderImage(image.Image, canvas.Matrix) { panic("draw: a drawing cannot hold a bitmap") }

// pathData spells a path for the attribute d, in relative commands, to a tenth of a pixel.
func pathData(path *canvas.Path) string {
	var out []byte
	var x, y int64
	write := func(command byte, values ...int64) {
		out = append(out, command)
		for i, value := range values {
			if i > 0 && value >= 0 {
				out = append(out, ' ')
			}
			out = appendTenths(out, value)
		}
	}
	flag := map[bool]int64{true: 10}
	for scanner := path.Scanner(); scanner.Scan(); {
		end := scanner.End()
		// Differences of rounded positions, so that no error adds up along the path.
		dx, dy := tenths(end.X)-x, tenths(end.Y)-y
		switch scanner.Cmd() {
		case canvas.MoveToCmd:
			write('m', dx, dy)
		case canvas.LineToCmd:
			switch {
			case dy == 0:
				write('h', dx)
			case dx == 0:
				write('v', dy)
			default:
				write('l', dx, dy)
			}
		case canvas.QuadToCmd:
			c := scanner.CP1()
			write('q', tenths(c.X)-x, tenths(c.Y)-y, dx, dy)
		case canvas.CubeToCmd:
			c, d := scanner.CP1(), scanner.CP2()
			write('c', tenths(c.X)-x, tenths(c.Y)-y, tenths(d.X)-x, tenths(d.Y)-y, dx, dy)
		case canvas.ArcToCmd:
			rx, ry, rotation, large, sweep := scanner.Arc()
			write('a', tenths(rx), tenths(ry), tenths(math.Mod(rotation, 180)), flag[large], flag[sweep], dx, dy)
		case canvas.CloseCmd:
			write('z')
		}
		x, y = x+dx, y+dy
	}
	return string(out)
}
