package sim

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// FormatNumber spells a number with no exponent and no needless zeros.
func FormatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Times spells how often something happened, for a sentence: "once", "3 times".
func Times(n int) string {
	if n == 1 {
		return "once"
	}
	return strconv.Itoa(n) + " times"
}

// number reads a finite decimal number. ParseFloat alone would take "inf", "nan" and hexadecimal too.
func number(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	if strings.Trim(text, "0123456789.eE+-") != "" || strings.ContainsAny(text, "xX") {
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	if value == 0 {
		value = 0 // Not -0, which would print with its sign.
	}
	return value, err == nil
}

// malformed explains why text is not the kind of value that was wanted.
func malformed(text, kind, fix string) *Problem {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return &Problem{"the value is empty", fix}
	case strings.Contains(text, ","):
		return &Problem{quote(text) + " has a comma", "write a decimal point (0.5) and no thousands separator (1000)"}
	case strings.HasPrefix(text, "-"):
		return &Problem{quote(text) + " is negative", fix}
	}
	return &Problem{quote(text) + " is not " + kind, fix}
}

// Rate is a number of events in a span of time. It is a fraction, so that arrival times are exact.
type Rate struct {
	millionths uint64
	per        Time
}

const million = 1_000_000

// PerSecond returns the rate as events a second.
func (r Rate) PerSecond() float64 {
	if r.millionths == 0 {
		return 0
	}
	return float64(r.millionths) / million / r.per.Seconds()
}

// Nth returns when event n is due, counted from the start of the spacing: n ÷ rate.
func (r Rate) Nth(n uint64) Time {
	high, low := bits.Mul64(n, uint64(r.per)*million)
	if high >= r.millionths {
		return Forever
	}
	quotient, remainder := bits.Div64(high, low, r.millionths)
	if quotient >= uint64(Forever) {
		return Forever
	}
	// Rounding up keeps an event that is due just after the end of the traffic out of it.
	return Time(quotient + min(remainder, 1))
}

var rateSuffixes = map[Time]string{Minute: "/min", Hour: "/h", Day: "/d"}

func (r Rate) String() string {
	return FormatNumber(float64(r.millionths)/million) + rateSuffixes[r.per]
}

func parseRate(text string) (Rate, error) {
	amount, name, hasUnit := strings.Cut(text, "/")
	per := Second
	if hasUnit {
		per = timeUnits[strings.ToLower(strings.TrimSpace(name))]
	}
	events, ok := number(amount)
	if !ok || events < 0 || per < Second {
		return Rate{}, malformed(text, "a rate", "write a number for each second, or 1/min, 50/h or 1000/d")
	}
	rate := Rate{uint64(math.Round(min(events, 1e12) * million)), per}
	if rate.millionths == 0 && events > 0 {
		return Rate{}, &Problem{quote(text) + " is too small to keep", "use a longer unit, such as 1/d"}
	}
	return rate, nil
}

// Split shares connections among three brokers, as in 5/5/0. The zero Split is a random draw.
type Split [3]int

func (s Split) String() string {
	return strconv.Itoa(s[0]) + "/" + strconv.Itoa(s[1]) + "/" + strconv.Itoa(s[2])
}

func parseSplit(text string) (Split, error) {
	var split Split
	fields := strings.Split(text, "/")
	for i := 0; len(fields) == len(split) && i < len(split); i++ {
		count, err := strconv.ParseUint(strings.TrimSpace(fields[i]), 10, 16)
		if err != nil {
			split = Split{}
			break
		}
		split[i] = int(count)
	}
	if split == (Split{}) {
		return split, malformed(text, "a split over three brokers", "write three counts such as 5/5/0, or random")
	}
	return split, nil
}
