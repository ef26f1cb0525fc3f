package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
)

// describe lists the nodes of the extensions in a text.
func describe(text string) string {
	var found []string
	call := func(prefix string, c Call) {
		if c.Problem != nil {
			found = append(found, prefix+"!")
			return
		}
		found = append(found, fmt.Sprintf("%s%s%q%q", prefix, c.Name, c.Words, c.Options))
	}
	_ = ast.Walk(ParseDocument([]byte(text)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *Inline:
			call("{{", node.Call)
		case *Block:
			call("::", node.Call)
		case *Citation:
			found = append(found, fmt.Sprintf("@%q", node.IDs))
		case *CalloutLabel:
			found = append(found, fmt.Sprint(node.Word, " of ", node.Parent().ChildCount()-1))
		}
		return ast.WalkContinue, nil
	})
	return strings.Join(found, " ")
}

func TestNodes(t *testing.T) {
	for text, want := range map[string]string{
		"a {{value 18 lost}} b":                         `{{value["18" "lost"][]`,
		"a {{ Value 18\nlost }} b":                      `{{value["18" "lost"][]`,
		"{{claim 1 lost==0 over=seed}}":                 `{{claim["1" "lost==0"][{"over" "seed"}]`,
		"{{claim 1 lost<=0}} {{claim 1 a!=b}}":          `{{claim["1" "lost<=0"][] {{claim["1" "a!=b"][]`,
		"{{value 18 lost":                               `{{!`,
		"`{{value 1 a}}` \\{{b}} {c}\n\n    ::figure x": ``,
		"```\n::figure x\n```":                          ``,
		"| a |\n|---|\n| {{sim}} |":                     `{{sim[][]`,
		"Text\n::figure x\nMore [@a]":                   `::figure["x"][] @["a"]`,
		"::p 1 a=b=1..2:1\n  c=\"x \\\"y\\\"\n  z\"":    `::p["1"][{"a" "b=1..2:1"} {"c" "x \"y\" z"}]`,
		"::p c=\"open":                                  `::!`,
		"- item\n\n  ::figure x\n  text":                `::figure["x"][]`,
		"[@a; @b,\n@c] [@user](https://example.com)":    `@["a" "b" "c"]`,
		"> [!WARNING]\n> One.\n>\n> Two.":               `warning of 2`,
		"> [!note] On the same line.":                   `note of 1`,
		"> [!NOTE]\n>\n> After a gap.":                  `note of 1`,
		"> A plain quote.\n> [!NOTE]":                   ``,
	} {
		if got := describe(text); got != want {
			t.Errorf("%q gives\n%s\nwant\n%s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("> [!NOTE]\n> {{value 1 a}} [@b]\n\n::p c=\"d\"\n  e")
	f.Fuzz(func(t *testing.T, text string) {
		if first, second := describe(text), describe(text); first != second {
			t.Errorf("%q parses as %s and as %s", text, first, second)
		}
	})
}
