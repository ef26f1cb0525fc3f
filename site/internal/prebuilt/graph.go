package prebuilt

import (
	"maps"
	"path"
	"regexp"
	"slices"
)

// graph is the part of esbuild's metafile that says what loads what.
type graph struct {
	Inputs  map[string]struct{}
	Outputs map[string]struct {
		EntryPoint, CSSBundle string
		Imports               []struct{ Path, Kind string }
	}
}

// bundles describes the entry points in names, which maps a source to the name of its bundle.
func (g *graph) bundles(names map[string]string) map[string]Bundle {
	bundles := map[string]Bundle{}
	for file, output := range g.Outputs {
		name, listed := names[output.EntryPoint]
		if !listed {
			continue
		}
		bundle := Bundle{Files: append(g.imports(file, true), path.Base(file))}
		if path.Ext(file) == ".css" {
			bundle.Style = path.Base(file)
		} else {
			bundle.Script, bundle.Imports = path.Base(file), g.imports(file, false)
		}
		// This one style sheet also has the CSS of whatever the script imports lazily.
		if output.CSSBundle != "" {
			bundle.Style = path.Base(output.CSSBundle)
			bundle.Files = append(bundle.Files, bundle.Style)
		}
		bundles[name] = bundle
	}
	return bundles
}

// imports lists the outputs that a file loads, directly or not.
func (g *graph) imports(file string, lazyToo bool) []string {
	found := map[string]bool{}
	for pending := []string{file}; len(pending) > 0; pending = pending[1:] {
		for _, next := range g.Outputs[pending[0]].Imports {
			_, ours := g.Outputs[next.Path]
			if ours && !found[path.Base(next.Path)] && (lazyToo || next.Kind != "dynamic-import") {
				found[path.Base(next.Path)] = true
				pending = append(pending, next.Path)
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

var packagePath = regexp.MustCompile(`^\.\./node_modules/((?:@[^/]+/)?[^/]+)/`)

// packages lists the npm packages that are in the bundles.
func (g *graph) packages() []string {
	found := map[string]bool{}
	for input := range g.Inputs {
		if match := packagePath.FindStringSubmatch(input); match != nil {
			found[match[1]] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}
