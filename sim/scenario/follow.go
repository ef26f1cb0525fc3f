package scenario

import (
	"context"
	"fmt"
	"io"
)

// Follow is Record for one event, numbered from 1. Its trace holds all that happened to that event, the settings and
// the marked notes about no event. It has no gauges or metrics, and MaxRecordedEvents does not apply.
func Follow(ctx context.Context, s Scenario, event int, w io.Writer) (*Result, error) {
	if event < 1 || event > MaxEvents {
		return nil, &Error{Cause: fmt.Sprintf("no run has an event %d", event), Fix: fmt.Sprintf("use 1 to %d", MaxEvents)}
	}
	c, err := compile(s)
	if err != nil {
		return nil, err
	}
	c.Followed = event
	live := &Live{scenario: s, compiled: c, trace: w}
	live.start()
	return live.finish(ctx)
}

// Delivery is what became of an event or, in a system that owes it to several consumers, of one of those deliveries.
type Delivery struct {
	Event int
	// Fate is the name of the metric that counts it, such as "lost".
	Fate string
	// Duplicated says whether it was processed more than once.
	Duplicated bool
}

// Fates is Run, and at its end reports each delivery, in the order of events.
func Fates(ctx context.Context, s Scenario, report func(Delivery)) (*Result, error) {
	c, err := compile(s)
	if err != nil {
		return nil, err
	}
	c.OnFate = func(event int, fate string, duplicated bool) { report(Delivery{event, fate, duplicated}) }
	live := &Live{scenario: s, compiled: c}
	live.start()
	return live.finish(ctx)
}
