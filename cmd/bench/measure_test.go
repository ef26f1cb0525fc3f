package main

import (
	"maps"
	"testing"
)

func TestReadFigures(t *testing.T) {
	got, err := readFigures("goos: linux\nBenchmarkLatency\nBenchmarkLatency/GET-2 \t 10\t 2355 ns/op\t 1.25 ratio\nPASS\n")
	if want := (figures{"ns/op": 2355, "ratio": 1.25}); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, error %v", got, err)
	}
	if _, err := readFigures("PASS\n"); err == nil {
		t.Error("a pattern that matches no benchmark gave figures")
	}
}
