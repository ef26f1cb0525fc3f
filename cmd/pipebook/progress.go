package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

const (
	// Work that ends sooner than this shows no progress.
	barAfter = 300 * time.Millisecond
	// A log, unlike a terminal, keeps every line, so it gets few.
	logEvery = 3 * time.Second
)

// progress shows on stderr how far long work has come: a bar on a terminal, else a line now and then.
// Its methods may be called from any goroutine.
type progress struct {
	mutex       sync.Mutex
	out         io.Writer
	label       string
	done, total int
	// bar is nil unless out is a terminal.
	bar     *progressbar.ProgressBar
	visible bool
	stopped bool
	timer   *time.Timer
}

// newProgress starts to count steps. The caller must call Done.
func newProgress(cmd *cobra.Command, label string, total int) *progress {
	p := &progress{out: cmd.ErrOrStderr(), label: label, total: total}
	wait := logEvery
	if isTerminal(p.out) {
		wait = barAfter
		p.bar = progressbar.NewOptions(max(total, 1), progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(label),
			progressbar.OptionShowCount(), progressbar.OptionSetWidth(24), progressbar.OptionSetElapsedTime(true))
		p.bar.StartWithoutRender()
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.timer = time.AfterFunc(wait, p.show)
	return p
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p *progress) show() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case p.stopped:
	case p.bar == nil:
		fmt.Fprintf(p.out, "%s: %d of %d\n", p.label, p.done, p.total)
		p.timer.Reset(logEvery)
	default:
		// A full bar cannot be cleared. If the terminal is gone, the work can still finish.
		_ = p.bar.Set(min(p.done, p.bar.GetMax()-1))
		p.visible = true
		p.timer.Reset(barAfter / 2)
	}
}

// Step counts one finished step.
func (p *progress) Step() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done++
}

// Above takes the bar out of the way while write prints something else.
func (p *progress) Above(write func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.visible {
		_ = p.bar.Clear()
		p.visible = false
	}
	write()
}

// Done removes the bar. It may be called more than once.
func (p *progress) Done() {
	p.Above(func() {
		p.stopped = true
		p.timer.Stop()
	})
}
