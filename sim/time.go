package sim

import (
	"math"
	"strconv"
	"strings"
)

// Time is a moment or a span of simulated time, in microseconds.
type Time int64

// Units of Time.
const (
	Millisecond Time = 1000
	Second           = 1000 * Millisecond
	Minute           = 60 * Second
	Hour             = 60 * Minute
	Day              = 24 * Hour
	// Forever is later than any run, and small enough to add to any moment of one.
	Forever Time = 1 << 60
)

var timeUnits = map[string]Time{
	"us": 1, "µs": 1, "ms": Millisecond,
	"s": Second, "sec": Second, "second": Second, "seconds": Second,
	"m": Minute, "min": Minute, "minute": Minute, "minutes": Minute,
	"h": Hour, "hour": Hour, "hours": Hour,
	"d": Day, "day": Day, "days": Day,
}

// Seconds returns t in seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// Times returns t multiplied by factor. It saturates at Forever.
func (t Time) Times(factor float64) Time {
	product := math.Round(float64(t) * factor)
	if product >= float64(Forever) {
		return Forever
	}
	return Time(product)
}

// String spells t as a scenario file does: 250ms, 1.5s, 1h30m.
func (t Time) String() string {
	switch {
	case t >= Forever:
		return "forever"
	case t > 0 && t < Second:
		return FormatNumber(float64(t)/float64(Millisecond)) + "ms"
	case t < 2*Minute:
		return FormatNumber(t.Seconds()) + "s"
	}
	var text strings.Builder
	for _, unit := range []string{"d", "h", "m"} {
		if whole := t / timeUnits[unit]; whole > 0 {
			text.WriteString(strconv.FormatInt(int64(whole), 10) + unit)
			t %= timeUnits[unit]
		}
	}
	if t > 0 {
		text.WriteString(FormatNumber(t.Seconds()) + "s")
	}
	return text.String()
}

// ParseTime reads 250ms, 3 s, 1h30m, 3d, or a bare number of seconds. Its error is a *Problem.
func ParseTime(text string) (Time, error) {
	const fix = "write a time such as 250ms, 3s, 1h30m or 3d"
	rest := strings.ToLower(strings.TrimSpace(text))
	if seconds, ok := number(rest); ok && seconds >= 0 {
		return Second.Times(seconds), nil
	}
	var total Time
	for first := true; first || rest != ""; first = false {
		var digits, name string
		digits, rest = span(rest, func(r rune) bool { return r == '.' || isDigit(r) })
		name, rest = span(rest, func(r rune) bool { return r != ' ' && !isDigit(r) })
		amount, isNumber := number(digits)
		unit, isUnit := timeUnits[name]
		if !isNumber || !isUnit {
			return 0, malformed(text, "a time", fix)
		}
		total = min(total+unit.Times(amount), Forever)
	}
	return total, nil
}

// span splits off the leading runes that belong, and drops the spaces after them.
func span(text string, belongs func(rune) bool) (head, rest string) {
	rest = strings.TrimLeftFunc(text, belongs)
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
