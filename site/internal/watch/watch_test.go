package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Each call blocks until it is cancelled, so the test also shows that a later change cancels an earlier call.
func TestEachKindOfSaveIsSeen(t *testing.T) {
	root := filepath.Join(t.TempDir(), "content")
	file := filepath.Join(root, "new", "a.md")
	watcher, err := New([]string{root})
	if err != nil {
		t.Fatal(err)
	}
	defer watcher.Close()
	seen := make(chan string, 100)
	go func() {
		_ = watcher.Run(t.Context(), func(ctx context.Context) {
			text, _ := os.ReadFile(file)
			seen <- string(text)
			<-ctx.Done()
		})
	}()
	write := func(path, text string) error {
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	for _, save := range []struct {
		how string
		do  func(text string) error
	}{
		{"in a new folder", func(text string) error { return write(file, text) }},
		{"in place", func(text string) error { return write(file, text) }},
		{"by a rename", func(text string) error { return errors.Join(write(file+"~", text), os.Rename(file+"~", file)) }},
		{"with the whole tree", func(text string) error { return errors.Join(os.RemoveAll(root), write(file, text)) }},
		{"in the new tree", func(text string) error { return write(file, text) }},
	} {
		if err := save.do(save.how); err != nil {
			t.Fatal(err)
		}
		for text := ""; text != save.how; {
			select {
			case text = <-seen:
			case <-time.After(time.Minute):
				t.Fatalf("a save %s was not seen", save.how)
			}
		}
	}
}

func TestNeighboursAndEditorsFilesDoNotMatter(t *testing.T) {
	watcher := &Watcher{roots: []string{"content"}}
	for name, want := range map[string]bool{
		"./content": true, "content/a.md": true, "contents": false, "./dist": false, "content/.a.md.swp": false, "content/a.md~": false,
	} {
		if got := watcher.matters(fsnotify.Event{Name: name, Op: fsnotify.Write}); got != want {
			t.Errorf("%s matters: %v", name, got)
		}
	}
}
