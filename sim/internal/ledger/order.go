package ledger

import (
	"fmt"

	"github.com/pipebook/pipebook/sim"
)

// InOrder is the built-in check of a system that promises order.
const InOrder = "each group is delivered in the order of its publishes"

// Order watches the order in which the events of each group reach their destination. A gap is not disorder: an event
// that never arrives is dead-lettered, dropped or lost. Nor is a duplicate.
type Order struct {
	// OutOfOrder counts the deliveries that first arrived after a later event of their group.
	OutOfOrder int

	ledger *Ledger
	// latest is the highest event that has arrived, for each group.
	latest []uint32
	first  string
}

// NewOrder returns a watch on the groups of one run.
func (l *Ledger) NewOrder() *Order { return &Order{ledger: l} }

// Store is Ledger.Store for an event of a group. Groups count from 0.
func (o *Order) Store(msg sim.Msg, group int, why string) {
	if o.ledger.entry(msg).state&stored != 0 {
		return
	}
	for group >= len(o.latest) {
		o.latest = append(o.latest, 0)
	}
	if latest := o.latest[group]; msg.Event >= latest {
		o.latest[group] = msg.Event
	} else if o.OutOfOrder++; o.OutOfOrder == 1 {
		o.first = fmt.Sprintf("event %d arrived after event %d of group %d", msg.Event, latest, group+1)
	}
	o.ledger.Store(msg, why)
}

// Require adds the check that no event was out of order.
func (o *Order) Require(a *Audit) { a.Require(InOrder, o.OutOfOrder == 0, o.first) }
