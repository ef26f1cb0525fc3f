package draw

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tdewolff/canvas"
)

func TestWidthAgreesWithTheShaperOfCanvas(t *testing.T) {
	// These have no kerning pairs, which the shaper applies and our CSS turns off.
	for _, text := range []string{"dead-letter queue", "0.5 × 20 ≥ 8", "région → 2"} {
		for _, font := range []Font{Regular(13), Bold(20)} {
			want := font.typeface().font.Face(font.Size/pixelsPerPoint, canvas.Black).TextWidth(text)
			if got := font.Width(text); math.Abs(got-want) > 0.01 {
				t.Errorf("%q in %v is %v wide, want %v", text, font, got, want)
			}
		}
	}
}

func TestWrapping(t *testing.T) {
	font := Regular(10)
	for _, c := range []struct{ got, want []string }{
		{font.Wrap("  ", 50), nil},
		{font.Wrap("one two three four", 45), []string{"one two", "three four"}},
		{font.Wrap("one\r\ntwo", 500), []string{"one", "two"}},
		{font.Wrap("max-delivery-attempts", 65), []string{"max-delivery-", "attempts"}},
		{font.Wrap("unbreakable 3\u00a0s", 5), []string{"unbreakable", "3\u00a0s"}},
		{font.Balance("aa aa aa aa aa aa", 70), []string{"aa aa aa", "aa aa aa"}},
		{[]string{font.Fit("a long label", 40), font.Fit("short", 40)}, []string{"a long…", "short"}},
	} {
		if diff := cmp.Diff(c.want, c.got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `</text><b a="1">&`
	s := New(200, 50)
	s.Title = text
	s.Group("", func() { s.Text("", Pt(0, 20), Regular(12), Start, text) }, Attr{"data-part", text})
	var parsed struct {
		Title string `xml:"title"`
		G     struct {
			Part string `xml:"data-part,attr"`
			Text string `xml:"text"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal([]byte(s.File("")), &parsed); err != nil {
		t.Fatal(err)
	}
	if parsed.Title != text || parsed.G.Part != text || parsed.G.Text != text {
		t.Errorf("got %+v", parsed)
	}
}

func TestCanvasDrawsWithClasses(t *testing.T) {
	s := New(100, 80)
	s.Paint("d-box", func(c *canvas.Context) {
		c.DrawPath(10, 20, canvas.Rectangle(30, 5.25))
		c.DrawText(10, 50, canvas.NewTextLine(regularFace().font.Face(12/pixelsPerPoint, canvas.Black), "pod", canvas.Left))
	})
	want := `<path class="d-box" d="m10 20h30v5.3h-30z"/><text class="d-box" x="10" y="50" font-size="12">pod</text>`
	if !strings.Contains(s.String(), want) {
		t.Errorf("got %s", s)
	}
}

func TestCheckFindsEachFlaw(t *testing.T) {
	for want, add := range map[string]func(*SVG){
		"":                          func(s *SVG) { s.Box("", Rect{0, 0, 90, 90}, 0); s.Link("", Pt(0, 50), Pt(50, 0)) },
		"is cut off":                func(s *SVG) { s.Bounds.W = 50 },
		`touches the label "other"`: func(s *SVG) { s.Text("", Pt(45, 55), Regular(12), Start, "other") },
		"crosses the edge of a box": func(s *SVG) { s.Box("", Rect{0, 0, 50, 90}, 0) },
		"touches a line":            func(s *SVG) { s.Arrow("", HeadAtEnd, Pt(0, 0), Pt(99, 99)) },
	} {
		s := New(100, 100)
		add(s)
		s.Text("", Pt(50, 50), Regular(12), Middle, "label")
		got := ""
		for _, flaw := range s.Check() {
			got += flaw.Cause
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
