// Package site assembles the pages and assets of a manual, and writes or serves them. Each feature adds
// its pages through a builder, from a file of its own. It is not for use outside pipebook.
package site

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/pipebook/pipebook/site/internal/prebuilt"
)

const (
	// cacheVariable names the setting that moves the cache.
	cacheVariable = "PIPEBOOK_CACHE"
	keepUnused    = 30 * 24 * time.Hour
)

// ErrNotHeld marks the failure of a check, an expectation or a claim, as opposed to bad input.
var ErrNotHeld = errors.New("did not hold")

type notHeld struct{ error }

func (e notHeld) Unwrap() []error { return []error{e.error, ErrNotHeld} }

// Progress counts the steps of long work. Step may be called from any goroutine.
type Progress interface {
	Step()
	Done()
}

// Options say what a Generator builds, and whom it tells.
type Options struct {
	// Dir is the project, as content.Open takes it.
	Dir string
	// Sources is the root of the module that this program was compiled from.
	Sources fs.FS
	// Log takes a line for each thing worth knowing.
	Log io.Writer
	// Progress starts a count of steps.
	Progress func(label string, total int) Progress
}

// Generator builds a site, and remembers enough to build it again quickly. It does one build at a time.
type Generator struct {
	Options
	store *prebuilt.Store
	// runs is the folder that keeps the results of this version of the simulator.
	runs   string
	memory memory
	// unwritable keeps a cache that cannot be written to one warning.
	unwritable sync.Once
}

// NewGenerator finds the caches, and clears out what has long been unused.
func NewGenerator(options Options) (*Generator, error) {
	cache, err := cacheFolder()
	if err != nil {
		return nil, err
	}
	executable, err := os.Executable()
	if err == nil {
		// A binary is often reached through a link in a folder on PATH.
		executable, err = filepath.EvalSymlinks(executable)
	}
	if err != nil {
		return nil, err
	}
	simulator, err := prebuilt.SimulatorHash(options.Sources)
	if err != nil {
		return nil, err
	}
	g := &Generator{Options: options, runs: filepath.Join(cache, "runs", simulator)}
	g.store = &prebuilt.Store{
		Sources:  options.Sources,
		Cache:    filepath.Join(cache, "runtime"),
		Shipped:  filepath.Join(filepath.Dir(executable), prebuilt.ShippedFolder),
		Building: func(title string) { fmt.Fprintf(options.Log, "Building %s for the cache\n", title) },
	}
	for _, folder := range []string{g.store.Cache, filepath.Dir(g.runs), g.runs} {
		if err := prebuilt.Prune(folder, time.Now().Add(-keepUnused)); err != nil {
			fmt.Fprintln(options.Log, "Could not tidy the cache:", err)
		}
	}
	return g, nil
}

func cacheFolder() (string, error) {
	if folder := os.Getenv(cacheVariable); folder != "" {
		return filepath.Abs(folder)
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for the cache (%w): set %s to one", err, cacheVariable)
	}
	return filepath.Join(folder, "pipebook"), nil
}
