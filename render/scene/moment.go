package scene

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/pipebook/pipebook/sim/trace"
)

// failureGlow is how long a place shows a failure.
const failureGlow trace.Millis = 600

// Moment is a run at one time. With no Trace, every gauge is 0 and no setting is known.
type Moment struct {
	Trace *trace.Trace
	At    trace.Millis
}

func (m Moment) gauge(part string, member int, key string) trace.Value {
	if m.Trace == nil {
		return trace.Value{}
	}
	return m.Trace.Gauge(trace.Place{Part: part, Member: member}, key).At(m.At)
}

func (m Moment) setting(key string) string {
	if m.Trace == nil {
		return ""
	}
	return m.Trace.Setting(key).At(m.At).Text
}

// holds tests conditions. Those that name no part are about this one.
func (m Moment) holds(conditions []Condition, part string) bool {
	return !slices.ContainsFunc(conditions, func(c Condition) bool {
		if c.Setting != "" {
			return (m.setting(c.Setting) == c.Value) == c.Not
		}
		value := m.gauge(cmp.Or(c.Part, part), 0, c.Gauge)
		return (cmp.Or(value.Text, strconv.FormatFloat(value.Number, 'f', -1, 64)) == c.Value) == c.Not
	})
}

// moves lists the moves under way that have a token.
func (m Moment) moves() (moves []trace.Move) {
	if m.Trace == nil {
		return nil
	}
	for _, move := range m.Trace.Moves {
		if move.Start > m.At {
			break
		}
		if move.Token != "" && m.At < move.End {
			moves = append(moves, move)
		}
	}
	return moves
}

// failed lists the members of a node that failed a moment ago. 0 is the part itself.
func (m Moment) failed(node *Node) (members []int) {
	if m.Trace == nil {
		return nil
	}
	notes := m.Trace.Notes
	first, _ := slices.BinarySearchFunc(notes, m.At-failureGlow, func(n trace.Note, at trace.Millis) int { return int(n.At - at) })
	for _, note := range notes[first:] {
		if note.At > m.At {
			break
		}
		if (note.Level == trace.Warning || note.Level == trace.Failure) && slices.Contains(node.Stands, note.Place.Part) {
			members = append(members, note.Place.Member)
		}
	}
	return members
}

// gauges reads the gauges that a node shows.
func (m Moment) gauges(node *Node) func(member int, key string) trace.Value {
	return func(member int, key string) trace.Value { return m.gauge(node.Shows, member, key) }
}

// members gives the members of a pool that have cells.
func (m Moment) members(node *Node) (members []member) {
	failed := m.failed(node)
	for n := 1; n <= min(int(m.gauge(node.Shows, 0, "size").Number), maxCells); n++ {
		gauge := func(key string) trace.Value { return m.gauge(node.Shows, n, key) }
		members = append(members, member{gauge("state").Text, int(gauge("pin").Number), int(gauge("load").Number), slices.Contains(failed, n)})
	}
	return members
}
