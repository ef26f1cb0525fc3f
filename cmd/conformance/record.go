package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
)

// formatVersion rises when a field of the observations file changes its meaning or goes away.
const formatVersion = 1

// record is the observations file.
type record struct {
	Format        int          `json:"format"`
	Broker        string       `json:"broker"`
	BrokerVersion string       `json:"brokerVersion"`
	Experiments   []experiment `json:"experiments"`
}

// experiment is a procedure, its set-up and, once it has run, what each client saw.
type experiment struct {
	ID        string          `json:"id"`
	Procedure string          `json:"procedure"`
	Setup     setup           `json:"setup"`
	Seen      map[string]seen `json:"seen"`
}

// seen holds the named results of one procedure with one client.
type seen map[string]any

// counts has a number for each broker, by name.
type counts map[string]int

// setup is all that a procedure is given. A broker setting that is absent keeps the broker's default.
type setup struct {
	Topology topology `json:"topology"`

	MaxDeliveryAttempts  *int    `json:"maxDeliveryAttempts,omitempty"`
	RedeliveryDelayMs    int     `json:"redeliveryDelayMs,omitempty"`
	RedeliveryMultiplier float64 `json:"redeliveryMultiplier,omitempty"`
	MaxRedeliveryDelayMs int     `json:"maxRedeliveryDelayMs,omitempty"`
	DeadLetter           string  `json:"deadLetter,omitempty"`
	Redistribution       bool    `json:"redistribution,omitempty"`

	Prefetch bool   `json:"prefetch,omitempty"`
	Outcome  string `json:"outcome,omitempty"` // of AMQP, so Core sits the experiment out

	Messages       int    `json:"messages,omitempty"`
	Failures       int    `json:"failures,omitempty"`
	Acks           int    `json:"acks,omitempty"`
	Rounds         int    `json:"rounds,omitempty"`
	End            string `json:"end,omitempty"`
	Sends          counts `json:"sends,omitempty"`
	Consumers      counts `json:"consumers,omitempty"`
	ConsumersLater counts `json:"consumersLater,omitempty"`
}

// The values of setup.DeadLetter. With none, there is no dead-letter address.
const (
	withQueue  = "queue"
	noQueue    = "address-only"
	unmirrored = "unmirrored-queue"
)

// The values of setup.End.
const (
	closed  = "close"
	dropped = "drop"
)

// save replaces the file at path in one step, or writes to stdout if path is empty.
func (r record) save(path string, stdout io.Writer) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	text = append(text, '\n')
	if path == "" {
		_, err := stdout.Write(text)
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", text, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
