package content

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pipebook/pipebook/content/source"
)

// Manual is all the written content, as docs/authoring.md describes it. Its Markdown is not parsed yet.
type Manual struct {
	Chapters  []*Chapter
	Cards     []*Card
	Faults    []*FaultCard
	Terms     []*Term
	Citations []*Citation
}

// LoadManual reads the chapters, cards, fault cards, terms and sources. Its error joins one for each mistake.
func LoadManual(fsys fs.FS) (*Manual, error) {
	var manual Manual
	var errs [5]error
	manual.Chapters, errs[0] = loadChapters(fsys)
	manual.Cards, errs[1] = loadCards(fsys)
	manual.Faults, errs[2] = loadFaultCards(fsys)
	manual.Terms, errs[3] = loadTerms(fsys)
	manual.Citations, errs[4] = loadCitations(fsys)
	return &manual, errors.Join(errs[:]...)
}

// Prose is Markdown that knows where it was written.
type Prose struct {
	Text string
	// A YAML value has a node. The body of a Markdown file has the file, and its offset in bytes there.
	node   *source.Node
	file   *source.File
	offset int
}

// UnmarshalNode takes a YAML value as prose.
func (p *Prose) UnmarshalNode(node *source.Node) error {
	if node.Kind != source.Scalar {
		return node.Error("expected text, but found "+node.Kind.String(), `put quotes around text that starts with { or [, or that holds ": "`)
	}
	*p = Prose{Text: node.Text, node: node}
	return nil
}

// ErrorAt places err at a byte offset of Text. YAML folds and unescapes its text, so there the place is the whole value.
func (p Prose) ErrorAt(offset int, err error) error {
	cause, fix := source.CauseAndFix(err)
	if p.node != nil {
		return p.node.Error(cause, fix)
	}
	return p.file.ErrorAtOffset(p.offset+offset, cause, fix)
}

var frontMatter = regexp.MustCompile(`(?s)\A(\s*)---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|\z)`)

// loadMarkdown decodes the front matter of a file into target, and returns the text after it.
func loadMarkdown(fsys fs.FS, name string, target any) (*source.Node, Prose, error) {
	file, err := source.Read(fsys, name)
	if err != nil {
		return nil, Prose{}, err
	}
	match := frontMatter.FindStringSubmatch(file.Text)
	if match == nil {
		return nil, Prose{}, file.ErrorAt(1, 0, "the file does not start with front matter", `start it with a line "---", then "title: …" and the other keys, then "---" again`)
	}
	root, err := file.YAMLPart(match[2], strings.Count(match[1], "\n")+2)
	if err != nil {
		return nil, Prose{}, err
	}
	return root, Prose{Text: file.Text[len(match[0]):], file: file, offset: len(match[0])}, root.Decode(target)
}

// manualFiles lists the files under a folder that have one of the extensions, in order. The folder is optional.
// It passes over hidden files, which editors leave beside the real ones.
func manualFiles(fsys fs.FS, folder string, extensions ...string) ([]string, error) {
	var names []string
	err := fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == folder && errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && slices.Contains(extensions, strings.ToLower(path.Ext(name))):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

func isBorrowed(fsys fs.FS, name string) bool {
	folder, layered := fsys.(*Folder)
	return layered && folder.Site.Include != IncludeEverything && !folder.Owns(name)
}

// loadEntries decodes each item of each YAML list in a folder, and gives it to accept. It goes on after a mistake.
func loadEntries[Entry any](fsys fs.FS, folder string, accept func(entry *Entry, node *source.Node, name string) error) error {
	names, err := manualFiles(fsys, folder, ".yaml", ".yml")
	errs := []error{err}
	for _, name := range names {
		var nodes []*source.Node
		if _, err := source.Load(fsys, name, &nodes); err != nil {
			errs = append(errs, err)
			continue
		}
		for _, node := range nodes {
			entry := new(Entry)
			err := node.Decode(entry)
			if err == nil {
				err = accept(entry, node, name)
			}
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

var (
	anchorPattern = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	notInAnchor   = regexp.MustCompile(`[^a-z0-9]+`)
)

// Slug turns words into an id.
func Slug(words string) string {
	return strings.Trim(notInAnchor.ReplaceAllString(strings.ToLower(words), "-"), "-")
}

// CheckAnchor says why a text cannot be an id in the manual, if it cannot.
func CheckAnchor(id string) error {
	if anchorPattern.MatchString(id) {
		return nil
	}
	return fmt.Errorf("%.60q cannot be an id: use lower-case letters, digits and single hyphens", id)
}

// definedTwice is the error of a name at a node that an earlier node has taken.
func definedTwice(what string, again, first *source.Node) error {
	return again.Error(fmt.Sprintf("%s is already at %s:%d", what, first.File.Name, first.Line), "keep one of them, or rename one")
}
