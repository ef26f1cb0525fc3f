// Package nlb models a Network Load Balancer in front of three targets. It balances connections, not messages: each
// stays on its target for life.
package nlb

import "github.com/pipebook/pipebook/sim"

// Targets is how many targets there are.
const Targets = len(sim.Split{})

// None is the target of a client with no connection.
const None = -1

type client struct {
	target int
	open   bool
	retry  sim.Ticket
}

// Connections holds the connection of each client in one group. Clients are numbered from 0.
type Connections struct {
	// Pins fixes the target of each client, over and over. The zero Split draws it at random.
	Pins sim.Split

	random    sim.Random
	healthy   func(target int) bool
	connected func(client int)
	clients   []client
	counts    [Targets]int
	retries   *sim.Timer[int]
}

// New returns a group with no clients. It calls connected each time that one has a new connection.
func New(k *sim.Kernel, random sim.Random, healthy func(target int) bool, connected func(client int)) *Connections {
	c := &Connections{random: random, healthy: healthy, connected: connected}
	c.retries = sim.NewUpkeepTimer(k, c.connect)
	return c
}

// Target returns where a client is connected, or None.
func (c *Connections) Target(i int) int {
	if i >= len(c.clients) {
		return None
	}
	return c.clients[i].target
}

// Count returns how many connections a target has.
func (c *Connections) Count(target int) int { return c.counts[target] }

// Open gives a client a new connection. With no healthy target, it waits for Resume.
func (c *Connections) Open(i int) {
	for i >= len(c.clients) {
		c.clients = append(c.clients, client{target: None})
	}
	c.Close(i)
	c.clients[i].open = true
	c.connect(i)
}

// Close ends the connection of a client, which does not come back.
func (c *Connections) Close(i int) {
	if target := c.clients[i].target; target != None {
		c.counts[target]--
	}
	c.retries.Cancel(c.clients[i].retry, "")
	c.clients[i] = client{target: None}
}

// Drop breaks the connections to a target. Their clients come back after wait.
func (c *Connections) Drop(target int, wait sim.Time) {
	for i := range c.clients {
		if c.clients[i].target == target {
			c.clients[i] = client{target: None, open: true, retry: c.retries.After(wait, i)}
		}
	}
	c.counts[target] = 0
}

// Resume connects the clients that found no healthy target.
func (c *Connections) Resume() {
	for i, client := range c.clients {
		if client.open && client.target == None && client.retry == (sim.Ticket{}) {
			c.connect(i)
		}
	}
}

func (c *Connections) connect(i int) {
	target := c.choose(i)
	c.clients[i] = client{target: target, open: true}
	if target != None {
		c.counts[target]++
		c.connected(i)
	}
}

func (c *Connections) choose(i int) int {
	if total := c.Pins[0] + c.Pins[1] + c.Pins[2]; total > 0 {
		target := 0
		for rank := i % total; rank >= c.Pins[target]; target++ {
			rank -= c.Pins[target]
		}
		if c.healthy(target) {
			return target
		}
	}
	healthy := make([]int, 0, Targets)
	for target := range Targets {
		if c.healthy(target) {
			healthy = append(healthy, target)
		}
	}
	if len(healthy) == 0 {
		return None
	}
	return healthy[c.random.IntN(len(healthy))]
}
