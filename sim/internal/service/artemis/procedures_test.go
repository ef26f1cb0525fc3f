package artemis_test

import (
	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/service/artemis"
)

// trial is one experiment on the model. Its procedures take the steps of those in cmd/conformance.
type trial struct {
	*lab
	setup
	members []string
	seen    map[string]any
}

var procedures = map[string]func(*trial){
	"poison": (*trial).poison, "waits": (*trial).waits, "order": (*trial).order,
	"disconnect": (*trial).disconnect, "disconnects": (*trial).disconnects, "kill": (*trial).kill, "spread": (*trial).spread,
	"standby": (*trial).standby, "both-consume": (*trial).bothConsume, "copy-attempt": (*trial).copyAttempt,
	"backlog": (*trial).backlog, "takeover": (*trial).takeover, "blocked-send": (*trial).blockedSend,
}

func (t *trial) seeStored(name string) { t.seen[name] = t.stored(t.members...) }

func (t *trial) seeQueues() {
	t.seeStored("stored")
	if t.config().DeadLetterAddress {
		letters := map[string]int{}
		for _, name := range t.members {
			letters[name] = t.brokers[name].DeadLetters()
		}
		t.seen["deadLetters"] = letters
	}
}

// start sends messages to a broker, and returns a consumer there that is at work on the first.
func (t *trial) start(at string, messages int) *consumer {
	t.send(at, messages)
	c := t.consumer(at)
	c.take()
	return c
}

func (t *trial) failThenHold(c *consumer) uint32 {
	for range t.Failures {
		c.fail()
		c.take()
	}
	return c.take().Attempt
}

func (t *trial) end(c *consumer) {
	c.Close(map[string]artemis.Ending{"close": artemis.Clean, "drop": artemis.Dropped}[t.End], "ended")
}

func (t *trial) poison() {
	c := t.start(t.members[0], 1)
	for deliveries := 1; deliveries <= t.Failures && c.poll(quiet) != nil; deliveries++ {
		t.seen["deliveries"], t.seen["lastAttempt"] = deliveries, c.take().Attempt
		c.fail()
	}
	t.seeQueues()
}

func (t *trial) waits() {
	c := t.start(t.members[0], 1)
	var waited []sim.Time
	for range t.Failures {
		failed := t.Now()
		c.fail()
		c.take()
		waited = append(waited, (t.Now()-failed)/sim.Millisecond)
	}
	t.seen["waitsMs"] = waited
}

func (t *trial) order() {
	c := t.start(t.members[0], t.Messages)
	first := int(c.take().Event)
	t.wait(quiet)
	c.fail()
	rest, _ := c.drain()
	t.seen["order"] = append([]int{first}, rest...)
}

func (t *trial) disconnect() {
	c := t.start(t.members[0], t.Messages)
	t.seen["held"] = c.Held()
	t.end(c)
	t.wait(quiet)
	t.seen["order"], t.seen["attempts"] = t.consumer(t.members[0]).drain()
	t.seeQueues()
}

func (t *trial) disconnects() {
	c := t.start(t.members[0], 1)
	for range t.Rounds {
		t.end(c)
		c = t.start(t.members[0], 0)
	}
	t.seen["charged"] = c.take().Attempt - 1
}

func (t *trial) kill() {
	c := t.start("partner", t.Messages)
	t.seen["attemptBefore"], t.seen["held"] = t.failThenHold(c), c.Held()
	t.whilePartnerDown(func() {})
	t.seen["order"], t.seen["attempts"] = t.consumer("partner").drain()
}

func (t *trial) spread() {
	open := map[string][]*consumer{}
	arrange := func(want map[string]int) {
		for _, name := range t.members {
			for len(open[name]) < want[name] {
				open[name] = append(open[name], t.consumer(name))
			}
		}
		t.wait(quiet)
		for _, name := range t.members {
			for _, c := range open[name][want[name]:] {
				c.close()
			}
			open[name] = open[name][:want[name]]
		}
	}
	arrange(t.Consumers)
	for _, name := range t.members {
		t.send(name, t.Sends[name])
	}
	t.seeStored("stored")
	if t.ConsumersLater != nil {
		arrange(t.ConsumersLater)
		t.seeStored("storedLater")
	}
}

func (t *trial) standby() {
	t.send("b1", t.Messages)
	t.seeStored("stored")
	t.process("b1", t.Acks)
	t.seeStored("storedLater")
}

func (t *trial) bothConsume() {
	t.send("b1", t.Messages)
	t.wait(quiet)
	c := t.start("partner", 0)
	t.seen["held"] = c.Held()
	t.process("b1", t.Messages)
	t.seeStored("stored")
	if t.End != "" {
		t.end(c)
		c = t.consumer("partner")
	}
	t.seen["duplicates"], _ = c.drain()
}

func (t *trial) copyAttempt() {
	t.seen["sourceAttempt"] = t.failThenHold(t.start("b1", 1))
	t.wait(quiet)
	t.seen["copyAttempt"] = t.consumer("partner").take().Attempt
}

func (t *trial) backlog() {
	t.whilePartnerDown(func() {
		t.send("b1", t.Messages)
		t.process("b1", t.Acks)
		t.seen["backlog"] = t.brokers["b1"].Backlog()
	})
	t.seeStored("storedLater")
}

func (t *trial) takeover() {
	t.send("partner", t.Messages)
	t.process("partner", t.Acks)
	t.seeStored("stored")
	t.whilePartnerDown(func() {
		t.seen["order"], t.seen["attempts"] = t.consumer("b1").drain()
		t.seen["backlog"] = t.brokers["b1"].Backlog()
	})
	t.seeStored("storedLater")
}

func (t *trial) blockedSend() {
	t.whilePartnerDown(func() {
		t.send(t.members[0], 1)
		t.wait(quiet)
		t.seen["confirmedWhileDown"] = t.confirmed > 0
	})
	t.seeStored("storedLater")
	t.seen["confirmedLater"] = t.confirmed > 0
}
