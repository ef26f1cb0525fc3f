package sim

// pollOrder puts polls after all other work of their instant.
const pollOrder = 1 << 62

// Poll calls a function at each multiple of a period. It sleeps while it has nothing to do and keeps its phase,
// so idle days cost nothing.
type Poll struct {
	kernel *Kernel
	id     int32
	period Time
	check  func() bool
	awake  bool
	last   Time
}

// NewPoll returns a sleeping poll. check returns whether it must run again even if nothing calls Wake.
func NewPoll(k *Kernel, period Time, check func() bool) *Poll {
	p := &Poll{kernel: k, period: period, check: check}
	p.id = k.register(p)
	return p
}

// Wake makes sure that the poll runs at its next turn. Call it whenever what the poll looks at may have changed.
func (p *Poll) Wake() {
	if !p.awake {
		p.schedule()
	}
}

func (p *Poll) schedule() {
	k := p.kernel
	earliest := max(k.now, max(k.closed, p.last)+1)
	if k.lastPoll > p.id {
		// Its turn in that instant has passed, as it would have if it had been awake.
		earliest = max(earliest, k.lastPollAt+1)
	}
	at := (earliest + p.period - 1) / p.period * p.period
	p.awake, p.last = true, at
	k.pending[upkeep]++
	k.push(entry{at: at, order: pollOrder + uint64(p.id), source: p.id})
}

func (p *Poll) fire(int32) {
	p.kernel.removeFirst()
	p.kernel.pending[upkeep]--
	p.kernel.now, p.awake = p.last, false
	p.kernel.lastPoll, p.kernel.lastPollAt = p.id, p.last
	if p.check() {
		p.Wake()
	}
}
