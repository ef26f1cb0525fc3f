package source

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
)

const tabCause, tabFix = "a tab indents this line, and YAML allows only spaces there", "replace each tab with spaces"

func (r *reader) syntaxError(err error) *Error {
	syntax, ok := errors.AsType[yaml.Error](err)
	if !ok {
		return r.at(nil).Error("not valid YAML: "+err.Error(), "")
	}
	message := syntax.GetMessage()
	placed := r.at(syntax.GetToken()).Error("not valid YAML: "+message, "check the indentation, the quotes and the brackets here")
	indent := placed.Text[:len(placed.Text)-len(strings.TrimLeft(placed.Text, " \t"))]
	switch {
	case strings.Contains(indent, "\t"):
		placed.Cause, placed.Fix, placed.Column = tabCause, tabFix, strings.IndexByte(indent, '\t')+1
	case strings.Contains(message, "\t") || strings.Contains(message, "tab character"):
		placed.Cause, placed.Fix = "YAML allows no tab here", tabFix
	case strings.Contains(placed.Text, ":\u00a0") || strings.HasPrefix(placed.Text[len(indent):], "\u00a0"):
		placed.Cause, placed.Fix = "this line has a no-break space, as text copied from a web page does", "type its spaces again"
	case strings.Contains(message, "mapping value is not allowed"):
		// The parser reads a key that is indented too far as more of the value above it, and blames that.
		if line, column := r.file.nextIndent(placed.Line); strings.Count(placed.Text, ": ") == 1 && column > len(indent)+1 {
			return r.file.ErrorAt(line, column, "this line is indented further than the one above it", "line it up with its neighbours")
		}
		placed.Fix = `put quotes around text that holds ": ", or line this key up with its neighbours`
	case strings.Contains(message, "reserved character"):
		placed.Fix = "put quotes around the text"
	}
	return placed
}

// nextIndent finds the first character of the next line that is not blank. Both results are 0 if there is none.
func (f *File) nextIndent(after int) (line, column int) {
	for i, text := range strings.Split(f.Text, "\n") {
		if words := strings.TrimLeft(text, " "); i >= after && words != "" {
			return i + 1, len(text) - len(words) + 1
		}
	}
	return 0, 0
}
