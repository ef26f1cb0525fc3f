// Package source reads the files that people write, and says where in them something is wrong. Every loader of
// content goes through it, so all files share one size limit, one dialect of YAML and one form of error.
// It is not for use outside pipebook.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/pipebook/pipebook/sim"
)

// MaxBytes is the most that a file may hold, with its YAML aliases expanded.
const MaxBytes = 1 << 20

// File is the text of a file, with no byte-order mark and with lines that end in "\n".
type File struct {
	// Name is the path that errors show.
	Name string
	Text string
}

// Namer is an fs.FS that knows by which path the user can find each of its files.
type Namer interface {
	DisplayName(path string) string
}

// DisplayName returns the name by which errors show a file.
func DisplayName(fsys fs.FS, path string) string {
	if namer, ok := fsys.(Namer); ok {
		return namer.DisplayName(path)
	}
	return path
}

// Read reads one text file. Its error is an *Error, which wraps fs.ErrNotExist if the file is missing.
func Read(fsys fs.FS, path string) (*File, error) {
	name := DisplayName(fsys, path)
	handle, err := fsys.Open(path)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer handle.Close()
	data, err := io.ReadAll(io.LimitReader(handle, MaxBytes+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return NewFile(name, data)
}

func unreadable(name string, err error) *Error {
	if errors.Is(err, fs.ErrNotExist) {
		return &Error{File: name, Cause: "no such file", Fix: "check the path", wrapped: err}
	}
	reason := err
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		reason = pathError.Err
	}
	return &Error{File: name, Cause: "cannot read the file: " + reason.Error(), wrapped: err}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NewFile makes a File of bytes that are already read. Its error is an *Error.
func NewFile(name string, data []byte) (*File, error) {
	if len(data) > MaxBytes {
		return nil, &Error{File: name, Cause: "the file is larger than the limit of 1 MiB", Fix: "split it, or shorten it"}
	}
	file := &File{name, lineEnds.Replace(string(bytes.TrimPrefix(data, []byte("\ufeff"))))}
	for offset, r := range file.Text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(file.Text[offset:], "\ufffd") {
			err := file.ErrorAtOffset(offset, "the file is not UTF-8 text", "save it with the encoding UTF-8")
			err.Text = ""
			return nil, err
		}
	}
	return file, nil
}

// ErrorAt makes an error at a line and a column, both from 1. A column of 0 means the whole line.
func (f *File) ErrorAt(line, column int, cause, fix string) *Error {
	err := &Error{File: f.Name, Line: line, Column: column, Cause: cause, Fix: fix}
	number := 0
	for text := range strings.SplitSeq(f.Text, "\n") {
		if number++; number == line {
			err.Text = text
			break
		}
	}
	return err
}

// ErrorAtOffset makes an error at a byte offset of Text.
func (f *File) ErrorAtOffset(offset int, cause, fix string) *Error {
	before := f.Text[:min(max(offset, 0), len(f.Text))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return f.ErrorAt(strings.Count(before, "\n")+1, column, cause, fix)
}

// Error is bad input in a file. A command that meets one exits with status 2.
type Error struct {
	File string
	// Line and Column count from 1, the column in characters. Each is 0 if it is not known.
	Line, Column int
	Cause        string
	Fix          string
	// Text is the line of the file.
	Text    string
	wrapped error
}

// Error gives the place and the cause on its first line, then the line of the file and the fix.
func (e *Error) Error() string {
	var text strings.Builder
	text.WriteString(e.File)
	if e.Line > 0 {
		fmt.Fprintf(&text, ":%d", e.Line)
		if e.Column > 0 {
			fmt.Fprintf(&text, ":%d", e.Column)
		}
	}
	text.WriteString(": " + e.Cause)
	if e.Line > 0 && strings.TrimSpace(e.Text) != "" {
		shown, column := excerpt(e.Text, e.Column)
		fmt.Fprintf(&text, "\n%5d | %s", e.Line, shown)
		if column > 0 {
			fmt.Fprintf(&text, "\n      | %*s", column, "^")
		}
	}
	if e.Fix != "" {
		text.WriteString("\n  fix: " + e.Fix)
	}
	return text.String()
}

func (e *Error) Unwrap() error { return e.wrapped }

// excerpt cuts a long line down to the part around a column, and keeps control characters from the terminal.
func excerpt(line string, column int) (string, int) {
	const width = 100
	runes := []rune(line)
	column = min(column, len(runes)+1)
	if skip := column - width*2/3; skip > 0 && len(runes) > width {
		runes, column = append([]rune("…"), runes[skip:]...), column-skip+1
	}
	if len(runes) > width {
		runes = append(runes[:width], '…')
	}
	for i, r := range runes {
		switch {
		case r == '\t':
			runes[i] = '→'
		case r < ' ' || 0x7f <= r && r < 0xa0:
			runes[i] = utf8.RuneError
		}
	}
	return string(runes), column
}

// CauseAndFix splits an error that has no place yet, such as a *sim.Problem.
func CauseAndFix(err error) (cause, fix string) {
	if problem, ok := errors.AsType[*sim.Problem](err); ok {
		return problem.Cause, problem.Fix
	}
	return err.Error(), ""
}
