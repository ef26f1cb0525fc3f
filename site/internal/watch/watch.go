// Package watch tells when anything under some folders has changed.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long changes must pause to count as one. An editor's save is several changes in a row.
const quiet = 25 * time.Millisecond

// Watcher watches files and folders, with all that is or comes to be inside them.
type Watcher struct {
	notify *fsnotify.Watcher
	roots  []string
}

// New starts to watch. The caller must Close the Watcher.
func New(roots []string) (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching for changes: %w", err)
	}
	w := &Watcher{notify, roots}
	if err := w.scan(); err != nil {
		return nil, errors.Join(err, notify.Close())
	}
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.notify.Close() }

// Run calls changed after each burst of changes, until ctx ends. A change during a call cancels it and
// causes another, so that one can take back an edit that asks for too much work. Calls never overlap.
func (w *Watcher) Run(ctx context.Context, changed func(context.Context)) error {
	var settled <-chan time.Time
	stop := func() {}
	defer func() { stop() }()
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-w.notify.Events:
			if w.matters(event) {
				settled = time.After(quiet)
			}
		case err := <-w.notify.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return fmt.Errorf("watching for changes: %w", err)
			}
			settled = time.After(quiet)
		case <-settled:
			if err := w.scan(); err != nil {
				return err
			}
			stop()
			stop = start(ctx, changed)
		}
	}
}

// start runs work in the background. Stop cancels it, and waits for it to end.
func start(ctx context.Context, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// scan adds each folder, since a watch does not reach into those below it.
func (w *Watcher) scan() error {
	for _, root := range w.roots {
		// The folder above reports a root that is replaced, as a save or a change of branch can do.
		folders := []string{filepath.Dir(root)}
		// A folder that cannot be read is for the build to report.
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				folders = append(folders, filepath.Join(root, name))
			}
			return nil
		})
		for _, folder := range folders {
			if err := w.notify.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("watching %s for changes: %w", folder, err)
			}
		}
	}
	return nil
}

// matters leaves out a root's neighbours, and the swap and backup files of editors.
func (w *Watcher) matters(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	if event.Op == fsnotify.Chmod || strings.HasPrefix(filepath.Base(path), ".") || strings.HasSuffix(path, "~") {
		return false
	}
	return slices.ContainsFunc(w.roots, func(root string) bool {
		return path == root || strings.HasPrefix(path, root+string(filepath.Separator))
	})
}
