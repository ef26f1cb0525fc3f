package source

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

type sample struct {
	Title    string `yaml:"title,required"`
	Count    int
	Share    float64
	On       bool `json:"enabled"`
	Lines    []string
	Settings map[string]string
	Steps    []struct{ At, Do string }
}

func load(text string) (sample, error) {
	var got sample
	_, err := Load(fstest.MapFS{"f.yaml": {Data: []byte(text)}}, "f.yaml", &got)
	return got, err
}

func TestFormsOfOneFileAgree(t *testing.T) {
	const plain = "title: A\ncount: 10\nshare: 0.5\nenabled: true\nlines: [x]\nsettings:\n  rate: 1.50\n  pins: 010\n"
	want := sample{Title: "A", Count: 10, Share: 0.5, On: true, Lines: []string{"x"}, Settings: map[string]string{"rate": "1.50", "pins": "010"}}
	for name, text := range map[string]string{
		"plain":          plain,
		"CRLF":           strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(plain, "\n", "\r"),
		"BOM":            "\ufeff" + plain,
		"comments":       "# top\n---\n" + strings.ReplaceAll(plain, "\n", "  # note\n\n"),
		"quoted":         strings.NewReplacer(": 10", `: "10"`, "0.5", "'0.5'").Replace(plain),
		"letter case":    strings.NewReplacer("true", "True", "title", "Title").Replace(plain),
		"lone item":      strings.Replace(plain, "[x]", "x", 1),
		"merge":          strings.Replace(plain, "  rate: 1.50\n", "  <<: {rate: 1.50, pins: 3}\n", 1),
		"no last return": strings.TrimSpace(plain),
	} {
		got, err := load(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v, difference:\n%s", name, err, diff)
		}
	}
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	bomb := "a0: &a0 [lol, lol]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	for _, test := range []struct{ text, place, says string }{
		{"title: A\ncuont: 1\n", "f.yaml:2:1:", `did you mean "count"?`},
		{"title: A\ncount: 1\ncount: 2\n", "f.yaml:3:1:", "first on line 2"},
		{"title: A\nTitle: B\n", "f.yaml:2:1:", "repeated"},
		{"title: A\nsettings:\n\trate: 1\n", "f.yaml:3:1:", "a tab indents"},
		{"title: A\nsteps:\n\t- at: 1\n", "f.yaml:3:1:", "a tab indents"},
		{"title:\u00a0A\ncount: 1\n", "f.yaml:1:", "no-break space"},
		{"title: A\nshare: 0,5\n", "f.yaml:2:8:", "has a comma"},
		{"title: A\nsettings: {rate: 1,5}\n", "f.yaml:2:18:", `"1,5" has a comma`},
		{"title: A: B\n", "f.yaml:1:", "put quotes"},
		{"title: [A]\n", "f.yaml:1:8:", "expected a single value, but found a list"},
		{"count: 1\n", "f.yaml:1:1:", `"title" is missing`},
		{"", "f.yaml:1:", `"title" is missing`},
		{"title: *a\n", "f.yaml:1:8:", "no anchor"},
		{"title: A\n---\ntitle: B\n", "f.yaml:3:", "second YAML document"},
		{"title: caf\xe9\n", "f.yaml:1:11:", "not UTF-8"},
		{bomb, "f.yaml:", "aliases expanded"},
		{"title: " + strings.Repeat("[", 5000), "f.yaml:1:", "nested"},
		{strings.Repeat("- ", 5000), "f.yaml:1:", "nested"},
		{strings.Repeat("a: 1\n", maxKeys+1), "f.yaml:5001:", "more than 5000 keys"},
		{strings.Repeat("#", maxBytes+1), "f.yaml:", "1 MiB"},
	} {
		_, err := load(test.text)
		if _, placed := errors.AsType[*Error](err); !placed || !strings.HasPrefix(err.Error(), test.place) || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%.40q: got %v\nwant %s and %q", test.text, err, test.place, test.says)
		}
	}
}

func TestErrorShowsTheLine(t *testing.T) {
	_, err := load("title: A\nsteps:\n  - {at: 1, od: x}\n")
	const want = `f.yaml:3:13: unknown key "od"
    3 |   - {at: 1, od: x}
      |             ^
  fix: did you mean "do"?`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestMissingFile(t *testing.T) {
	if _, err := Read(fstest.MapFS{}, "none.md"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}

func TestPartKeepsTheLinesOfItsFile(t *testing.T) {
	file := &File{"c.md", "---\ntitle: A\ncount: x\n---\n"}
	root, err := file.YAMLPart("title: A\ncount: x\n", 2)
	if err != nil {
		t.Fatal(err)
	}
	if err := root.Decode(new(sample)); err == nil || !strings.HasPrefix(err.Error(), "c.md:3:8:") {
		t.Errorf("got %v, want an error at c.md:3:8", err)
	}
}
