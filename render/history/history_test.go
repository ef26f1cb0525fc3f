package history

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pipebook/pipebook/sim/trace"
)

// site/e2e/export.spec.ts holds whole histories to the player's.
func TestAWaitIsTheGapBeforeTheNextMoveOfACopyOrOfItsHeir(t *testing.T) {
	move := func(copyNumber int, from, to string, start, end trace.Millis) trace.Move {
		return trace.Move{Subject: trace.Subject{Event: 1, Copy: copyNumber}, From: trace.Place{Part: from}, To: trace.Place{Part: to}, Start: start, End: end}
	}
	run := &trace.Trace{
		Moves:  []trace.Move{move(0, "a", "b", 0, 10), move(0, "b", "b", 15, 20), move(1, "b", "c", 30, 40)},
		Copies: []trace.Copy{{Event: 1, Copy: 1}},
		End:    50,
	}
	var got []string
	for _, lane := range Of(run, 1).Lanes {
		for _, e := range lane.Entries {
			got = append(got, fmt.Sprintf("%d %s %s %d-%d", lane.Copy, e.Kind, e.From.Part, e.Start, e.End))
		}
	}
	want := []string{"0 hop a 0-10", "0 wait b 10-15", "0 work b 15-20", "0 wait b 20-30", "1 hop b 30-40"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if Of(run, 0) != nil || Of(run, 2) != nil {
		t.Error("an event that the run does not have has a history")
	}
}

func TestTimes(t *testing.T) {
	got := []string{
		Clock(21_599, Minute, 1), Clock(12*Minute+5_300, 20*Minute, 1), Clock(3*Hour+20*Minute+7_001, Day, 3), Clock(2*Day+3*Hour, 3*Day, 0),
		Span(0), Span(250), Span(1500), Span(125 * Second), Span(Hour - 1), Span(3*Day + 4*Hour),
	}
	want := []string{"21.5 s", "12:05.3", "3:20:07.001", "2 d 03:00:00", "0 s", "250 ms", "1.5 s", "2 min 5 s", "60 min", "3 d 4 h"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
