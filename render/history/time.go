package history

import (
	"fmt"
	"strconv"

	"github.com/pipebook/pipebook/sim/trace"
)

// Lengths of time.
const (
	Second trace.Millis = 1000
	Minute              = 60 * Second
	Hour                = 60 * Minute
	Day                 = 24 * Hour
)

// Clock spells a moment of a run that lasts span, with 0 to 3 decimals: "21.5 s", "12:05.3", "3:20:07" or "2 d 03:20:07".
func Clock(at, span trace.Millis, decimals int) string {
	fraction := ""
	if decimals > 0 {
		fraction = fmt.Sprintf(".%03d", at%Second)[:decimals+1]
	}
	seconds := fmt.Sprintf("%02d%s", at%Minute/Second, fraction)
	switch {
	case span < 5*Minute:
		return fmt.Sprintf("%d%s s", at/Second, fraction)
	case span < Hour:
		return fmt.Sprintf("%d:%s", at/Minute, seconds)
	case span < 2*Day:
		return fmt.Sprintf("%d:%02d:%s", at/Hour, at%Hour/Minute, seconds)
	}
	return fmt.Sprintf("%d d %02d:%02d:%s", at/Day, at%Day/Hour, at%Hour/Minute, seconds)
}

// Span spells a length of time in its two largest units: "250 ms", "1.5 s", "2 min 5 s" or "3 d 4 h".
func Span(span trace.Millis) string {
	switch {
	case span == 0:
		return "0 s"
	case span < Second:
		return fmt.Sprintf("%d ms", span)
	case span < 2*Minute:
		return strconv.FormatFloat(float64((span+5)/10)/100, 'f', -1, 64) + " s"
	case span < Hour:
		return twoUnits(span, Minute, "min", Second, "s")
	case span < 2*Day:
		return twoUnits(span, Hour, "h", Minute, "min")
	}
	return twoUnits(span, Day, "d", Hour, "h")
}

func twoUnits(span, large trace.Millis, largeName string, small trace.Millis, smallName string) string {
	rounded := (span + small/2) / small * small
	text := fmt.Sprintf("%d %s", rounded/large, largeName)
	if rest := rounded % large / small; rest > 0 {
		text += fmt.Sprintf(" %d %s", rest, smallName)
	}
	return text
}
