// Package prebuilt makes the runtime of a site, the files that do not depend on its content: the page
// bundles, the live engine and the Worker.
//
// Each product is built once from embedded sources, into a folder that is named after the hash of those
// sources. A release ships the same folders beside its binary, and so needs neither Go nor Node.
package prebuilt

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// ShippedFolder is where a release has its products, beside the binary.
const ShippedFolder = "runtime"

// Files holds the contents of files by their slash-separated names.
type Files map[string][]byte

// Store finds products, and builds those that it cannot find. Any number of processes can share one cache.
type Store struct {
	// Sources is the root of the module.
	Sources fs.FS
	// Cache is the folder that takes what is built.
	Cache string
	// Shipped is a folder of products that is searched first, and never written.
	Shipped string
	// Building is told the title of a product that has to be built. It may be nil.
	Building func(title string)
}

// A product is a folder that is a function of some of the sources.
type product struct {
	name, title string
	inputs      []string
	// build fills the empty folder out.
	build func(ctx context.Context, s *Store, sources Files, out string) error
}

// folder returns the place of a product, which it builds if it must.
func (s *Store) folder(ctx context.Context, p product) (string, error) {
	sources, err := readSources(s.Sources, append([]string{recipes}, p.inputs...))
	if err != nil {
		return "", fmt.Errorf("reading the sources of %s: %w", p.title, err)
	}
	name := p.name + "-" + sources.hash()
	if shipped := filepath.Join(s.Shipped, name); s.Shipped != "" && exists(shipped) {
		return shipped, nil
	}
	folder := filepath.Join(s.Cache, name)
	if exists(folder) {
		// The time only tells Prune what is in use, so a read-only cache still serves.
		_ = os.Chtimes(folder, time.Time{}, time.Now())
		return folder, nil
	}
	if s.Building != nil {
		s.Building(p.title)
	}
	if err := os.MkdirAll(s.Cache, 0o755); err != nil {
		return "", err
	}
	unfinished, err := os.MkdirTemp(s.Cache, "unfinished-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(unfinished)
	if err := p.build(ctx, s, sources, unfinished); err != nil {
		return "", fmt.Errorf("building %s: %w", p.title, err)
	}
	// The rename publishes the product whole. It fails if another process was quicker, with the same bytes.
	if err := os.Rename(unfinished, folder); err != nil && !exists(folder) {
		return "", err
	}
	return folder, nil
}

func (s *Store) files(ctx context.Context, p product) (Files, error) {
	folder, err := s.folder(ctx, p)
	if err != nil {
		return nil, err
	}
	return readFiles(os.DirFS(folder), ".", func(string) bool { return true })
}

// Ship copies every product that a site needs into a folder that can be another Store's Shipped.
func (s *Store) Ship(ctx context.Context, to string) error {
	for _, p := range []product{webProduct, engineProduct, workerProduct} {
		folder, err := s.folder(ctx, p)
		if err != nil {
			return err
		}
		if err := os.CopyFS(filepath.Join(to, filepath.Base(folder)), os.DirFS(folder)); err != nil {
			return err
		}
	}
	return nil
}

// cacheEntry matches the names that pipebook gives, since a user can name any folder as the cache.
var cacheEntry = regexp.MustCompile(`^(stale-)?((\w+-)?[0-9a-f]{20,32}(\.gob)?|(unfinished|sources)-\d+)$`)

// Prune removes from a cache folder each entry of pipebook's that was last used before a time.
func Prune(cache string, before time.Time) error {
	entries, err := os.ReadDir(cache)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		info, statErr := entry.Info()
		if statErr != nil || !cacheEntry.MatchString(entry.Name()) || !info.ModTime().Before(before) {
			continue
		}
		// Moved aside first, so that no other process finds half of a product.
		stale := filepath.Join(cache, "stale-"+entry.Name())
		err = errors.Join(err, os.Rename(filepath.Join(cache, entry.Name()), stale), os.RemoveAll(stale))
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
