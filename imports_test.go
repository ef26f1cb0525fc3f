package pipebook_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/pipebook/pipebook"

// mayImport says which other top-level folders each one may import.
var mayImport = map[string][]string{
	"cmd":     {"", "site", "render", "content", "sim", "worker"},
	"site":    {"render", "content", "sim", "worker"},
	"render":  {"content", "sim"},
	"content": {"sim"},
	"sim":     nil,
	"worker":  nil,
}

// eachSource visits each Go file that is not a test.
func eachSource(t *testing.T, visit func(name, top string, file *ast.File)) {
	for top := range mayImport {
		err := filepath.WalkDir(top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
			if err == nil {
				visit(filepath.ToSlash(name), top, file)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	eachSource(t, func(name, top string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			target, _, _ := strings.Cut(strings.TrimPrefix(imported, "/"), "/")
			backwards := ours && target != top && !slices.Contains(mayImport[top], target)
			serviceKnowsSystem := strings.Contains(name, "/service/") && strings.Contains(imported, "/internal/system")
			if backwards || serviceKnowsSystem {
				t.Errorf("%s imports %s", name, spec.Path.Value)
			}
		}
	})
}

func TestTheSimulatorIsDeterministicByConstruction(t *testing.T) {
	eachSource(t, func(name, top string, file *ast.File) {
		if top != "sim" {
			return
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			root, _, _ := strings.Cut(imported, "/")
			if strings.Contains(root, ".") && !strings.HasPrefix(imported, module) || slices.Contains([]string{"os", "net", "syscall", "log"}, root) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if _, starts := node.(*ast.GoStmt); starts && !strings.HasPrefix(name, "sim/study/") {
				t.Errorf("%s starts a goroutine", name)
			}
			if call, ok := node.(*ast.SelectorExpr); ok {
				if from, ok := call.X.(*ast.Ident); ok && from.Name == "time" && slices.Contains([]string{"Now", "Since", "Until", "After", "Sleep"}, call.Sel.Name) {
					t.Errorf("%s reads the clock", name)
				}
			}
			return true
		})
	})
}

func TestOnlyTheScenarioPackageIsOffered(t *testing.T) {
	marked := map[string]bool{}
	eachSource(t, func(name, _ string, file *ast.File) {
		if folder := path.Dir(name); file.Name.Name != "main" && !strings.Contains(name, "/internal/") && folder != "sim/scenario" {
			words := strings.Join(strings.Fields(file.Doc.Text()), " ")
			marked[folder] = marked[folder] || strings.Contains(words, "not for use outside pipebook")
		}
	})
	for folder, ok := range marked {
		if !ok {
			t.Errorf("the comment of package %s must say that it is not for use outside pipebook", folder)
		}
	}
}
