package scene

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pipebook/pipebook/render/draw"
	"github.com/pipebook/pipebook/sim/trace"
)

var update = flag.Bool("update", false, "rewrite testdata/agreed.json")

// sampleTrace has a busy pool, a full queue, a blocked message group, a broker that dies at 2 s and a move from 1 s to 3 s.
const sampleTrace = `{"format":"pipebook-trace","version":1,"scenario":"sample","system":"pipeline","preset":"demo","seed":7}
["P","inbox",0]
["P","workers",0]
["P","workers",1]
["P","workers",2]
["P","workers",3]
["P","low",0]
["P","high",0]
["P","groups",0]
["P","groups",1]
["P","groups",2]
["V","setting","consumers",0,""]
["V","gauge","visible",1,""]
["V","gauge","inFlight",1,""]
["V","gauge","size",2,""]
["V","gauge","state",3,""]
["V","gauge","pin",3,""]
["V","gauge","state",4,""]
["V","gauge","pin",4,""]
["V","gauge","load",4,""]
["V","gauge","state",5,""]
["V","gauge","pin",5,""]
["V","gauge","down",6,""]
["V","gauge","status",7,""]
["V","gauge","size",8,""]
["V","gauge","visible",9,""]
["V","gauge","state",9,""]
["V","gauge","inFlight",10,""]
["=",14,3,15,5,16,"blocked",17,1]
["=",1,"3",2,12345,3,2,4,7,5,"idle",6,1,7,"busy",8,2,9,4,10,"starting",11,2,13,"a status that is much too long for its box"]
["S","send","message"]
["t",1000]
["m",1,4,7,2000,1,0,1]
["t",1000]
["=",12,1]
["t",2000]
["e",1,0]
`

func sample(t *testing.T) (*Scene, *trace.Trace) {
	t.Helper()
	run, err := trace.Decode([]byte(sampleTrace))
	if err != nil {
		t.Fatal(err)
	}
	return layAll(t, os.DirFS("testdata"))["pipeline"], run
}

// Go and the browser each arrange, route and paint a scene. This test and site/web/scene/agree.test.ts hold both
// to one file. Run with -update after a change that is meant, and then run the other.
func TestAgreesWithTheBrowser(t *testing.T) {
	scene, run := sample(t)
	m := Moment{run, 1500}
	a := scene.Views[0].Arrange(m)
	facts := map[string]string{}
	note := func(owner string, painted layers) {
		for _, each := range painted {
			facts[owner+": "+each.class] = each.d
		}
	}
	for _, from := range a.Nodes {
		for _, to := range a.Nodes {
			if route := a.Route(from.ID, to.ID); route != nil {
				facts[from.ID+" to "+to.ID] = Line(route.Points...)
			}
		}
		gauge := func(key string) trace.Value { return m.gauge(from.Shows, 0, key) }
		for _, mark := range from.Marks {
			if !m.holds(mark.If, from.Shows) {
				continue
			}
			switch mark.Kind {
			case "label":
				facts[from.ID+": label at "+draw.Number(mark.At.Y)] = mark.Text
			case "readout":
				facts[from.ID+": "+mark.Pieces[0]] = readoutText(mark, gauge)
			case "cubes":
				note(from.ID, paintStock(mark, m.gauges(from)))
			case "cells":
				note(from.ID, paintCells(mark.Box.Rect, m.members(from)))
			}
		}
	}
	note("lanes", a.paintConnections(a.Connections[0], m))

	var got strings.Builder
	encoder := json.NewEncoder(&got)
	encoder.SetIndent("", " ")
	laidOut, err := scene.JSON()
	if err != nil {
		t.Fatal(err)
	}
	if err := encoder.Encode(map[string]any{"scene": string(laidOut), "trace": sampleTrace, "facts": facts}); err != nil {
		t.Fatal(err)
	}
	const file = "testdata/agreed.json"
	if *update {
		if err := os.WriteFile(file, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("%s differs (-want +got):\n%s", file, diff)
	}
}
