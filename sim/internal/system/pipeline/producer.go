package pipeline

import (
	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/internal/ledger"
	"github.com/pipebook/pipebook/sim/trace"
)

// The kinds of poison.
const (
	avroPoison = 1 + iota
	apiPoison
)

type publish struct {
	msg sim.Msg
	// to is the topic that the move shows. The publish is judged when it arrives.
	to *region
}

type producer struct {
	*pipeline
	place  sim.Place
	poison sim.Random
	hops   *sim.Timer[publish]
}

var publishStep = &sim.Step{Name: "publish", Token: "event"}

func newProducer(p *pipeline) *producer {
	pr := &producer{pipeline: p, place: p.Part("producer"), poison: p.Random("producer/poison")}
	pr.hops = sim.NewTimer(p.Kernel, pr.arrive)
	return pr
}

func (p *producer) publish(kind string) {
	p.published++
	msg := p.Ledger.Owe(p.Ledger.Publish(), "")
	// Every event takes one draw, so a change of the shares leaves the other events as they were.
	switch draw := p.poison.Float64(); {
	case kind == "avro-poison", kind == "" && draw < p.PoisonAvro:
		msg.Poison = avroPoison
	case kind == "api-poison", kind == "" && draw < p.PoisonAvro+p.PoisonApi:
		msg.Poison = apiPoison
	}
	to := p.choose(msg)
	p.hops.Move(p.PublishTime, publish{msg, to}, publishStep, msg, p.place, to.topic.Place)
}

// choose sends odd events to us-east-1 and even ones to us-east-2, or to the other while one is down.
func (p *producer) choose(msg sim.Msg) *region {
	if p.Fanout == oneTopic {
		return p.regions[0]
	}
	home := p.regions[1-msg.Event%2]
	if home.down && !home.other().down {
		return home.other()
	}
	return home
}

func (p *producer) arrive(sent publish) {
	msg, to := sent.msg, p.choose(sent.msg)
	if to.down {
		p.publishFailed++
		p.Note(trace.Failure, msg, to.topic.Place, "A publish fails: the region of the topic is down.")
		p.Ledger.Reject(msg, "Its publish failed, because no region with a topic was up. The producer was told.")
		return
	}
	if to != sent.to {
		p.Note(trace.Detail, msg, to.topic.Place, "A region changed state during the publish, so it went to this topic.")
	}
	to.topic.Publish(msg)
	p.Ledger.Release(msg)
}

func (p *producer) audit(a *ledger.Audit) {
	for sent := range p.hops.All {
		a.Copy(sent.msg, "It is on its way to SNS.")
	}
}
