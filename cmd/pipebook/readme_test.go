package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The README's picture is an export, so a change to the model, the scene or the colours makes it stale.
func TestTheAnimationInTheReadmeIsCurrent(t *testing.T) {
	const command = "export 18 --from 17s --to 33s"
	want, err := exec.CommandContext(t.Context(), "pipebook", strings.Fields(command+" --format svg")...).Output()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../docs/outage.svg")
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("docs/outage.svg is out of date. Run this, and look at the result:\n\tgo run ./cmd/pipebook %s --out docs/outage.svg", command)
	}
}
