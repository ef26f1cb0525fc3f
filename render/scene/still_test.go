package scene

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/pipebook/pipebook/render/draw"
)

func still(t *testing.T, scene *Scene, options StillOptions) string {
	t.Helper()
	svg, err := scene.Still(options)
	if err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(svg.String()), new(any)); err != nil {
		t.Fatalf("the still is not XML: %v", err)
	}
	return svg.String()
}

func TestAStillShowsItsMoment(t *testing.T) {
	scene, run := sample(t)
	for _, test := range []struct {
		name       string
		options    StillOptions
		has, lacks []string
	}{
		{"no trace", StillOptions{}, []string{"In &amp; out", "0 visible", "Reader 2"}, []string{"Reader 3", "Spare", "sc-token"}},
		{"before the move", StillOptions{Trace: run, At: 500}, []string{"12k visible", "2 in flight", "Reader 3", "tone-pin-2"}, []string{"sc-token", "DOWN"}},
		{"after the fault", StillOptions{Trace: run, At: 2500}, []string{"sc-token tone-message", "DOWN", "is-down"}, nil},
		{"after the move", StillOptions{Trace: run, At: 3000}, nil, []string{"sc-token"}},
		{"cropped", StillOptions{Trace: run, At: 2900, Parts: []string{"inbox"}}, []string{"12k visible"}, []string{"Workers", "sc-token"}},
	} {
		markup := still(t, scene, test.options)
		for _, text := range test.has {
			if !strings.Contains(markup, text) {
				t.Errorf("%s: the still lacks %q", test.name, text)
			}
		}
		for _, text := range append(test.lacks, "style=", " id=") {
			if strings.Contains(markup, text) {
				t.Errorf("%s: the still has %q", test.name, text)
			}
		}
	}
	if _, err := scene.Still(StillOptions{View: "al"}); err == nil || !strings.Contains(err.Error(), `"all"`) {
		t.Errorf("a misspelt view should suggest the right one, got %v", err)
	}
}

func TestATrackStartsInTheCellOfItsMember(t *testing.T) {
	scene, run := sample(t)
	m := Moment{run, 1000}
	a := scene.Views[0].Arrange(m)
	track := a.Track(run.Moves[0], m)
	if start := draw.Around(Along(track, 0), 10, 10); !a.node("workers").Box.Contains(start) {
		t.Errorf("the track starts at %v, outside the pool", track[0])
	}
	if end, high := Along(track, 1), a.node("high").Box; end != draw.Pt(high.X, high.Center().Y) {
		t.Errorf("the track ends at %v, not on the left of %v", end, high)
	}
	if a.Route("inbox", "high") != nil {
		t.Error("a move may not pass through a pool")
	}
}
