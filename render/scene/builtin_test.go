package scene

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pipebook/pipebook/content"
	"github.com/pipebook/pipebook/sim/catalog"
	"github.com/pipebook/pipebook/sim/scenario"
	"github.com/pipebook/pipebook/sim/trace"
)

func TestEverySystemHasASceneThatAlwaysGivesTheSameBytes(t *testing.T) {
	first, second := layAll(t, content.Builtin()), layAll(t, content.Builtin())
	for _, system := range catalog.Systems() {
		if first[system.Name] == nil {
			t.Errorf("%s has no scene", system.Name)
			continue
		}
		a, errA := first[system.Name].JSON()
		b, errB := second[system.Name].JSON()
		if errA != nil || errB != nil || !bytes.Equal(a, b) {
			t.Errorf("two layouts of %s differ (%v, %v)", system.Name, errA, errB)
		}
	}
}

// Links such as /2d?pin=e1-sqs are written against these ids.
func TestThePipelineHasItsParts(t *testing.T) {
	system := strings.Fields("producer cross-fan mirror-1 mirror-2 mirror-3 aurora-e1-1 aurora-e1-2 aurora-e2-1 aurora-repl cross-write")
	for _, part := range strings.Fields(`plate sns other sqs sqs-dlq pods pl nlb cluster b1 b2 b3 art-dlq art-dlq-proc s3
		consumers pl-c nlb-c alb api aurora ui-center ui-cube query-api`) {
		system = append(system, "e1-"+part, "e2-"+part)
	}
	artemis := strings.Fields(`clients endpoint nlb conn-lines broker-1 broker-2 broker-3 address queue dla mirror-q bridges
		consumers endpoint-c nlb-c remote`)
	files, err := content.LoadScenes(content.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string][]string{"system": system, "artemis": artemis} {
		view, err := files["pipeline"].View(id)
		if err != nil {
			t.Fatal(err)
		}
		slices.Sort(want)
		if diff := cmp.Diff(want, view.PartIDs()); diff != "" {
			t.Errorf("view %s (-want +got):\n%s", id, diff)
		}
	}
}

func TestEveryMoveOfEveryBuiltinRunHasARouteAndALegend(t *testing.T) {
	scenes := layAll(t, content.Builtin())
	scenarios, err := content.LoadScenarios(content.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	tours, err := content.LoadTours(content.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	for _, tour := range tours {
		scenarios = append(scenarios, &tour.Scenario)
	}
	if len(scenarios) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, s := range scenarios {
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			var recording bytes.Buffer
			if _, err := scenario.Record(t.Context(), s.Scenario, &recording); err != nil {
				t.Fatal(err)
			}
			run, err := trace.Decode(recording.Bytes())
			if err != nil {
				t.Fatal(err)
			}
			checkMoves(t, scenes[run.System], run)
		})
	}
}

// checkMoves looks at the first move of each kind between two parts, with the settings of its moment.
func checkMoves(t *testing.T, scene *Scene, run *trace.Trace) {
	if scene == nil {
		t.Fatalf("%s has no scene", run.System)
	}
	seen := map[[3]string]bool{}
	for _, move := range run.Moves {
		kind := [3]string{move.From.Part, move.To.Part, move.Token}
		if seen[kind] {
			continue
		}
		seen[kind] = true
		if scene.Views[0].Arrange(Moment{run, move.Start}).Route(kind[0], kind[1]) == nil {
			t.Errorf("%q from %s to %s has no route", move.Step, kind[0], kind[1])
		}
		if move.Token != "" && !slices.ContainsFunc(scene.Legend, func(line content.SceneToken) bool { return line.Token == move.Token }) {
			t.Errorf("the token %q of %q is not in the legend", move.Token, move.Step)
		}
	}
}

func TestInsideArtemisRoutesTheClustersMoves(t *testing.T) {
	view, err := layAll(t, content.Builtin())["pipeline"].View("artemis")
	if err != nil {
		t.Fatal(err)
	}
	a := view.Arrange(Moment{})
	for move, want := range map[[2]string]string{
		{"e1-pods", "e1-b2"}:      "clients>endpoint endpoint>nlb nlb>address-2 address-2>queue-2",
		{"e1-b3", "e1-b1"}:        "queue-1>queue-3",
		{"e1-b2", "e1-art-dlq"}:   "queue-2>dla-2",
		{"e1-b1", "e2-b1"}:        "queue-1>mirror-q-1 mirror-q-1>remote-1",
		{"e2-b1", "e1-b1"}:        "remote-1>queue-1",
		{"e1-b3", "e1-consumers"}: "queue-3>nlb-c nlb-c>endpoint-c endpoint-c>consumers",
		{"e1-sqs", "e1-pods"}:     "",
	} {
		var links []string
		if route := a.Route(move[0], move[1]); route != nil {
			for _, link := range route.Links {
				links = append(links, link.From+">"+link.To)
			}
		}
		if got := strings.Join(links, " "); got != want {
			t.Errorf("%v takes %q, want %q", move, got, want)
		}
	}
}
