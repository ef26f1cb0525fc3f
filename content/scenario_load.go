package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pipebook/pipebook/content/source"
	"github.com/pipebook/pipebook/sim"
	"github.com/pipebook/pipebook/sim/catalog"
)

const (
	scenariosFolder = "scenarios"
	toursFolder     = "tours"
	tourPrefix      = "tour/"
)

// LoadScenarios loads every file under scenarios/, in the order in which lists show them.
func LoadScenarios(fsys fs.FS) ([]*Scenario, error) {
	library, err := newScenarioLibrary(fsys)
	if err != nil {
		return nil, err
	}
	ids := library.own.idsOf(scenariosFolder)
	scenarios := make([]*Scenario, len(ids))
	for i, id := range ids {
		if scenarios[i], err = library.load(library.own, library.own.paths[id], nil); err != nil {
			return nil, err
		}
		s := scenarios[i]
		if !urlSafeID.MatchString(id) {
			return nil, &source.Error{File: s.Node.File.Name, Cause: "the file's name cannot be part of a page's address", Fix: "use only letters, digits, \".\", \"-\" and \"_\""}
		}
		for j, other := range s.Compare {
			if s.Compare[j] = library.own.fullID(other); !slices.Contains(ids, s.Compare[j]) {
				return nil, s.Node.At("compare", fmt.Sprint(j)).Wrap(unknownScenario(other, ids))
			}
		}
	}
	return scenarios, nil
}

var urlSafeID = regexp.MustCompile(`^[A-Za-z0-9._/-]+$`)

// scenarioShelf is a tree of files that `extends` may name by relative paths, and cannot leave.
type scenarioShelf struct {
	fsys fs.FS
	// paths holds the file of each id. Files that lie outside a content folder have no ids.
	paths  map[string]string
	loaded map[string]*Scenario
}

func newScenarioShelf(fsys fs.FS) *scenarioShelf {
	return &scenarioShelf{fsys, map[string]string{}, map[string]*Scenario{}}
}

// indexScenarios makes the shelf of a content folder.
func indexScenarios(fsys fs.FS) (*scenarioShelf, error) {
	shelf := newScenarioShelf(fsys)
	for _, folder := range []string{scenariosFolder, toursFolder} {
		files, err := yamlFilesUnder(fsys, folder)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			id := strings.TrimSuffix(strings.TrimPrefix(file, folder+"/"), path.Ext(file))
			if folder == toursFolder {
				id = tourPrefix + id
			}
			if first, taken := shelf.paths[id]; taken {
				return nil, &source.Error{File: source.DisplayName(fsys, file), Cause: first + " has the id " + id + " too", Fix: "rename one of them"}
			}
			shelf.paths[id] = file
		}
	}
	return shelf, nil
}

func hasYAMLExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// yamlFilesUnder lists the YAML files in a folder and below it, but for hidden ones. A missing folder has none.
func yamlFilesUnder(fsys fs.FS, folder string) ([]string, error) {
	var files []string
	err := fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == folder && errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case name != folder && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && hasYAMLExtension(name):
			files = append(files, name)
		}
		return nil
	})
	slices.SortFunc(files, compareNaturally)
	return files, err
}

// idsOf lists the ids in one folder: a user's own first, then those of each system.
func (s *scenarioShelf) idsOf(folder string) []string {
	rank := func(id string) int {
		first, _, _ := strings.Cut(strings.TrimPrefix(id, tourPrefix), "/")
		return slices.IndexFunc(catalog.Systems(), func(system *sim.System) bool { return system.Name == first })
	}
	ids := slices.SortedFunc(maps.Keys(s.paths), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), compareNaturally(a, b))
	})
	return slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(s.paths[id], folder+"/") })
}

// compareNaturally orders runs of digits by their value, so that 9 comes before 10.
func compareNaturally(a, b string) int {
	const digits = "0123456789"
	for a != "" && b != "" {
		lengthA, lengthB := len(a)-len(strings.TrimLeft(a, digits)), len(b)-len(strings.TrimLeft(b, digits))
		if lengthA == 0 || lengthB == 0 {
			lengthA, lengthB = 1, 1
		}
		if order := cmp.Or(cmp.Compare(lengthA, lengthB), cmp.Compare(a[:lengthA], b[:lengthB])); order != 0 {
			return order
		}
		a, b = a[lengthA:], b[lengthB:]
	}
	return cmp.Compare(a, b)
}

// fullID reads a bare number, such as 18, as a scenario of the pipeline, unless a file has that very name.
func (s *scenarioShelf) fullID(id string) string {
	id = strings.TrimSpace(id)
	if s.paths[id] == "" && id != "" && strings.Trim(id, "0123456789") == "" {
		return "pipeline/" + id
	}
	return id
}

func (s *scenarioShelf) idOf(file string) (string, bool) {
	for id, candidate := range s.paths {
		if candidate == file {
			return id, true
		}
	}
	return source.DisplayName(s.fsys, file), false
}

// scenarioLibrary finds scenarios by id. A project can extend and run the built-in ones without showing them on its site.
type scenarioLibrary struct {
	own, builtin *scenarioShelf
	tours        map[*Scenario]*Tour
}

func newScenarioLibrary(fsys fs.FS) (*scenarioLibrary, error) {
	own, err := indexScenarios(fsys)
	if err != nil {
		return nil, err
	}
	builtin, err := indexScenarios(Builtin())
	return &scenarioLibrary{own, builtin, map[*Scenario]*Tour{}}, err
}

// locate finds the file of an id. Its error is a *sim.Problem.
func (l *scenarioLibrary) locate(id string) (*scenarioShelf, string, error) {
	var known []string
	for _, shelf := range []*scenarioShelf{l.own, l.builtin} {
		if file := shelf.paths[shelf.fullID(id)]; file != "" {
			return shelf, file, nil
		}
		known = slices.Concat(known, shelf.idsOf(scenariosFolder), shelf.idsOf(toursFolder))
	}
	return nil, "", unknownScenario(l.own.fullID(id), known)
}

func unknownScenario(id string, known []string) *sim.Problem {
	problem := sim.Unknown("scenario", id, known)
	// Another number is another scenario, not a better spelling.
	if folder, number := path.Split(id); folder != "" && strings.Trim(number, "0123456789") == "" {
		siblings := slices.DeleteFunc(slices.Clone(known), func(other string) bool { return !strings.HasPrefix(other, folder) })
		if len(siblings) > 0 {
			problem.Fix = "use " + slices.MinFunc(siblings, compareNaturally) + " to " + slices.MaxFunc(siblings, compareNaturally)
		}
	}
	problem.Fix = cmp.Or(problem.Fix, "see `pipebook list`, or name a .yaml file")
	return problem
}

// scenarioLink is one file in a chain of `extends`.
type scenarioLink struct {
	shelf *scenarioShelf
	file  string
}

// maxExtends bounds a chain of `extends` that links make endless without repeating a path.
const maxExtends = 100

// load loads one file. The chain holds the files that wait for it, because they extend it.
func (l *scenarioLibrary) load(shelf *scenarioShelf, file string, chain []scenarioLink) (*Scenario, error) {
	if s := shelf.loaded[file]; s != nil {
		return s, nil
	}
	id, indexed := shelf.idOf(file)
	var keys tourKeys
	var target any = &keys.scenarioKeys
	isTour := indexed && strings.HasPrefix(file, toursFolder+"/")
	if isTour {
		target = &keys
	}
	root, err := source.Load(shelf.fsys, file, target)
	if err != nil {
		return nil, explainStraySetting(root, err)
	}
	var base *Scenario
	if extends := strings.TrimSpace(keys.Extends); extends != "" {
		if base, err = l.loadBase(extends, root.At("extends"), append(chain, scenarioLink{shelf, file})); err != nil {
			return nil, err
		}
	}
	s, err := keys.build(id, root, base)
	if err != nil {
		return nil, err
	}
	if isTour {
		if l.tours[s], err = keys.tour(s); err != nil {
			return nil, err
		}
	}
	shelf.loaded[file] = s
	return s, nil
}

// loadBase loads what the last file of the chain extends.
func (l *scenarioLibrary) loadBase(extends string, at *source.Node, chain []scenarioLink) (*Scenario, error) {
	next := chain[len(chain)-1]
	if hasYAMLExtension(extends) {
		extends = strings.ReplaceAll(extends, `\`, "/")
		next.file = path.Join(path.Dir(next.file), extends)
		if path.IsAbs(extends) || !fs.ValidPath(next.file) {
			return nil, at.Error(fmt.Sprintf("the path %q leaves the project", extends), "give a relative path to a file inside it, or a scenario's id")
		}
	} else {
		var err error
		if next.shelf, next.file, err = l.locate(extends); err != nil {
			return nil, at.Wrap(err)
		}
	}
	if start := slices.Index(chain, next); start >= 0 {
		var names []string
		for _, link := range append(chain[start:], next) {
			name, _ := link.shelf.idOf(link.file)
			names = append(names, name)
		}
		return nil, at.Error("extends makes a cycle: "+strings.Join(names, " → "), "let one of them name a system and extend nothing")
	}
	if len(chain) > maxExtends {
		return nil, at.Error(fmt.Sprintf("more than %d files extend one another", maxExtends), "extend one nearer the start of the chain")
	}
	base, err := l.load(next.shelf, next.file, chain)
	if unread, ok := errors.AsType[*source.Error](err); ok && unread.Line == 0 {
		return nil, at.Error(fmt.Sprintf("cannot extend %s: %s", unread.File, unread.Cause), unread.Fix)
	}
	return base, err
}
