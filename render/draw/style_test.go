package draw

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite theme.css from the site's theme")

// A page that stands alone cannot import the site's theme, so it has a copy, which must not drift.
func TestThemeCSSHasTheColoursOfTheSite(t *testing.T) {
	site, err := os.ReadFile("../../site/web/theme.css")
	if err != nil {
		t.Fatal(err)
	}
	want := "/* The colours of site/web/theme.css. To rewrite: go test ./render/draw -update */\n\n:root {\n  color-scheme: light dark;\n"
	light, dark, seen := "", "", map[string]int{}
	for _, match := range regexp.MustCompile(`(--[\w-]+): (#\w+|Arial[^;]*);`).FindAllStringSubmatch(string(site), -1) {
		switch seen[match[1]]++; seen[match[1]] {
		case 1:
			light += "  " + match[0] + "\n"
		case 2:
			dark += "    " + match[0] + "\n"
		}
	}
	want += light + "}\n\n@media screen and (prefers-color-scheme: dark) {\n  :root {\n" + dark + "  }\n}\n"
	if *update {
		if err := os.WriteFile("theme.css", []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if ThemeCSS != want {
		t.Error("theme.css differs from the site's theme; run go test ./render/draw -update")
	}
	for _, match := range regexp.MustCompile(`var\((--[\w-]+)`).FindAllStringSubmatch(CSS, -1) {
		if !strings.Contains(want+CSS, match[1]+":") {
			t.Errorf("draw.css uses %s, which nothing sets", match[1])
		}
	}
}
