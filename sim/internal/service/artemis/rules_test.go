package artemis_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/ledger"
	"github.com/pipebook/pipebook/sim/internal/service/artemis"
)

const ms = sim.Millisecond

// The first three cases are the figures of the Artemis manual and of its MultipliedDelayedMessageTest.
func TestWaits(t *testing.T) {
	for name, c := range map[string]struct {
		rule  artemis.Redelivery
		draws []float64
		want  []sim.Time
	}{
		"capped":              {artemis.Redelivery{Delay: 5000 * ms, Multiplier: 2, MaxDelay: 15000 * ms}, make([]float64, 3), []sim.Time{5000, 10000, 15000}},
		"collision avoidance": {artemis.Redelivery{Delay: 1000 * ms, Multiplier: 1, MaxDelay: 15000 * ms, CollisionAvoidance: 0.5}, []float64{-0.25, 0.75, -0.05}, []sim.Time{875, 1375, 975}},
		"ladder":              {artemis.Redelivery{Delay: 100 * ms, Multiplier: 2, MaxDelay: 1000 * ms}, make([]float64, 6), []sim.Time{100, 200, 400, 800, 1000, 1000}},
		"default cap":         {artemis.Redelivery{Delay: 100 * ms, Multiplier: 4, MaxDelay: sim.Forever}, make([]float64, 3), []sim.Time{100, 400, 1000}},
		"no delay":            {artemis.Redelivery{Multiplier: 2, MaxDelay: sim.Forever}, make([]float64, 2), []sim.Time{0, 0}},
	} {
		var got []sim.Time
		for i, draw := range c.draws {
			got = append(got, c.rule.Wait(i+1, draw)/ms)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: waits of %d ms, want %d", name, got, c.want)
		}
	}
}

func TestBackoffSaturatesAtItsCap(t *testing.T) {
	rule := artemis.Redelivery{Delay: sim.Day, Multiplier: 1000, MaxDelay: 2 * sim.Day, CollisionAvoidance: 1}
	for _, draw := range []float64{-0.5, 0, 1} {
		if wait := rule.Wait(1_000_000, draw); wait != 2*sim.Day {
			t.Errorf("draw %v: %v", draw, wait)
		}
	}
}

func (l *lab) requireStored(want map[string]int) {
	l.t.Helper()
	got := map[string]int{}
	for name := range want {
		got[name] = l.brokers[name].Stored(artemis.Own) + l.brokers[name].Stored(artemis.Standby)
	}
	if !maps.Equal(got, want) {
		l.t.Fatalf("at %v the brokers store %v, want %v", l.Now(), got, want)
	}
}

func TestAForwardStaysOnItsSenderUntilItLands(t *testing.T) {
	config := defaults()
	config.ForwardTime = sim.Second
	l := newLab(t, config)
	l.consumer("b2")
	l.send("b1", 1)
	if l.confirmed != 1 {
		t.Error("the producer waits for the forward")
	}
	l.wait(999 * ms)
	l.requireStored(map[string]int{"b1": 1, "b2": 0})
	l.wait(ms)
	l.requireStored(map[string]int{"b1": 0, "b2": 1})
}

func TestAForwardToABrokerThatDiesGoesElsewhere(t *testing.T) {
	l := newLab(t, defaults())
	l.consumer("b2")
	survivor := l.consumer("b3")
	l.send("b1", 1)
	l.clusters[0].SetDown([3]bool{1: true}, "killed")
	if msg := survivor.take(); msg.Attempt != 1 {
		t.Errorf("it arrives as attempt %d", msg.Attempt)
	}
}

func TestIdleStandbyConsumersAttractMessages(t *testing.T) {
	config := defaults()
	config.Consumes = [2]bool{}
	l := newLab(t, config)
	standby := l.consumer("b2")
	l.send("b1", 2)
	if standby.poll(quiet) != nil {
		t.Error("a standby consumer got a message")
	}
	l.requireStored(map[string]int{"b1": 0, "b2": 2})
}

func TestTheMirrorKeepsItsOrderWhenTheLagFalls(t *testing.T) {
	config := defaults()
	config.MirrorLag = sim.Second
	l := newLab(t, config, "b1", "partner")
	l.send("b1", 1)
	l.clusters[0].MirrorLag = ms
	l.send("b1", 1)
	if order, _ := l.consumer("partner").drain(); !slices.Equal(order, []int{1, 2}) {
		t.Errorf("the copies arrive as %v", order)
	}
}

func TestMirrorEventsWaitWhileTheirSourceIsDown(t *testing.T) {
	l := newLab(t, defaults(), "b1", "partner")
	l.send("partner", 2)
	l.whilePartnerDown(func() {
		l.wait(quiet)
		l.requireStored(map[string]int{"b1": 0})
		if backlog := l.brokers["partner"].Backlog(); backlog != 2 {
			t.Errorf("the backlog is %d", backlog)
		}
	})
	l.wait(quiet)
	l.requireStored(map[string]int{"b1": 2})
}

func TestASynchronousAckBlocksWhileThePartnerIsAway(t *testing.T) {
	config := defaults()
	config.MirrorSync = true
	l := newLab(t, config, "b1", "partner")
	l.send("b1", 2)
	c := l.consumer("b1")
	c.take()
	l.whilePartnerDown(func() {
		c.ack()
		if c.poll(sim.Hour) != nil {
			t.Error("the consumer went on")
		}
	})
	if msg := c.take(); msg.Event != 2 {
		t.Errorf("message %d follows", msg.Event)
	}
}

func TestAcksStillGoOutAfterMirroringIsTurnedOff(t *testing.T) {
	l := newLab(t, defaults(), "b1", "partner")
	l.send("b1", 1)
	l.clusters[0].Mirroring = false
	l.send("b1", 1)
	l.wait(quiet)
	l.requireStored(map[string]int{"b1": 2, "partner": 1})
	l.process("b1", 2)
	l.wait(quiet)
	l.requireStored(map[string]int{"b1": 0, "partner": 0})
}

func TestADiscardIsALoss(t *testing.T) {
	config := defaults()
	config.MaxDeliveryAttempts = 1
	l := newLab(t, config, "b1", "partner")
	l.send("b1", 1)
	c := l.consumer("b1")
	c.take()
	c.fail()
	l.wait(quiet)
	if lost := l.Ledger.Count(ledger.Lost); lost != 1 {
		t.Errorf("%d are lost", lost)
	}
}

// A takeover must find the copies that are left, in order, however many acks came before.
func TestStandbyCopiesSurviveManyAcksAroundThem(t *testing.T) {
	config := defaults()
	config.Delay = sim.Hour
	l := newLab(t, config, "b1", "partner")
	l.send("partner", 1000)
	c := l.consumer("partner")
	for range 1000 {
		if c.take().Event%300 == 1 {
			c.fail()
		} else {
			c.ack()
		}
	}
	l.wait(quiet)
	l.whilePartnerDown(func() {
		if order, _ := l.consumer("b1").drain(); !slices.Equal(order, []int{1, 301, 601, 901}) {
			t.Errorf("the takeover finds %v", order)
		}
	})
}
