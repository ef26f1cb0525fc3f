package sweep

import (
	"crypto/sha256"
	"encoding/base64"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/pipebook/pipebook/sim/scenario"
	"github.com/pipebook/pipebook/sim/study"
)

func swept(t *testing.T, vary ...string) *study.Sweep {
	t.Helper()
	subject, err := study.NewSubject(scenario.Scenario{
		Title: "<script>alert(1)</script>", System: "pipeline", Preset: "demo", Duration: "15s",
		Settings: map[string]string{"rate": "2"}, Expect: []string{"artemisDlq < 1"},
		Actions: []scenario.Action{{At: "5s", Do: "kill e1-2"}, {At: "5s", Do: "kill e1-1"}, {At: "11s", Do: "restart e1-1"}},
	}, "<b>.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.NewSweep(subject, vary, study.Seeds{First: 1, Last: 2})
	if err == nil {
		err = s.Run(t.Context(), study.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestPageStandsAloneAndKeepsTextAsText(t *testing.T) {
	for _, vary := range [][]string{
		{"redeliveryDelay=0..4s:2s"},
		{"redeliveryDelay=4s"},
		{"maxDeliveryAttempts=forever,1,3"},
		{"mirroring=on,off"},
		{"redeliveryDelay=0,4s", "consumers=5,10", "mirroring=on,off"},
	} {
		s := swept(t, vary...)
		data, err := Page(s, "pipebook v1")
		if err != nil {
			t.Fatal(err)
		}
		page := string(data)
		for _, want := range []string{"<svg", s.Answer(), s.Command(), s.Cells[0].Replay, s.Scenario.Title, "Your values", "Assumed values", "pipebook v1"} {
			if !strings.Contains(html.UnescapeString(page), want) {
				t.Errorf("%v: the page lacks %q", vary, want)
			}
		}
		if found := regexp.MustCompile(`<script|<b>|<link|\b(src|href|style)=|url\(|@import|NaN|Inf\b`).FindString(page); found != "" {
			t.Errorf("%v: the page holds %q", vary, found)
		}
		hash := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<style>(.*)</style>`).FindStringSubmatch(page)[1]))
		if !strings.Contains(html.UnescapeString(page), "'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'") {
			t.Errorf("%v: the page's policy would block its own style", vary)
		}
	}
}

func TestFragmentHasTheAnswerAndTheCommand(t *testing.T) {
	s := swept(t, "redeliveryDelay=0,4s")
	fragment, err := Fragment(s)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"4s holds", s.Answer(), s.Command(), "(artemisDlq)"} {
		if !strings.Contains(html.UnescapeString(string(fragment)), want) {
			t.Errorf("the fragment lacks %q", want)
		}
	}
}

func TestHeatMapPutsEachCellUnderItsLabels(t *testing.T) {
	heat := heatMap(swept(t, "redeliveryDelay=4s,0", "consumers=5,10"))
	for row, cells := range heat.Cells {
		for column, cell := range cells {
			if want := "redeliveryDelay=" + heat.Columns[column] + " consumers=" + heat.Rows[row] + ":"; !strings.HasPrefix(cell.Tip, want) {
				t.Errorf("the cell at %s is %s", want, cell.Tip)
			}
		}
	}
	if heat.Columns[0] != "0" || heat.Rows[0] != "10" || heat.Cells[0][0].Text != "100%" || heat.Cells[0][1].Text != "held" {
		t.Errorf("got %+v", heat)
	}
}
