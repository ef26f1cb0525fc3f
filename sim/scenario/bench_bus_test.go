package scenario_test

import (
	"runtime"
	"testing"

	"github.com/pipebook/pipebook/sim/scenario"
)

// BenchmarkBusDay is a day at PostNL's scale: 10 million events, and 18.3 million deliveries to three consumers.
// The memory is that of the process, so run it alone.
func BenchmarkBusDay(b *testing.B) {
	day := scenario.Scenario{
		System: "bus", Seed: scenario.DefaultSeed, Duration: "1d",
		Settings: map[string]string{"rate": "10000000/d", "concurrency": "200"},
		Expect:   []string{"published == 10000000", "delivered == 18333333", "latencyMaxSeconds == 1.45"},
	}
	for b.Loop() {
		if result, err := scenario.Run(b.Context(), day); err != nil || !result.OK {
			b.Fatalf("%+v, error %v", result, err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MiB")
}
