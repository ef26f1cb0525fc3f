package trace_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/pipebook/pipebook/sim/scenario"
	"github.com/pipebook/pipebook/sim/trace"
)

// FuzzDecode mangles a real recording. It must be refused with a line number, or give variables that can be read.
func FuzzDecode(f *testing.F) {
	var recording bytes.Buffer
	short := scenario.Scenario{System: "pipeline", Duration: "1s", Actions: []scenario.Action{{At: "1s", Do: "outage e1"}}, Drain: "2s"}
	if _, err := scenario.Record(f.Context(), short, &recording); err != nil {
		f.Fatal(err)
	}
	whole := recording.Bytes()
	header, _, _ := bytes.Cut(whole, []byte("\n"))
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	for _, line := range []string{"", "[]", "[", `["m",1]`, `["c",0,99,0]`, `["v",0,-1,1e400]`, `["unknown",{}]`, "null"} {
		f.Add([]byte(string(header) + "\n" + line + "\n"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, err := trace.Decode(data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		for _, variable := range decoded.Variables {
			switch value := variable.At(decoded.End).Any(); value.(type) {
			case nil, float64, string:
			default:
				t.Fatalf("a variable ends as %#v", value)
			}
		}
	})
}
