// Package source reads the files that people write, and says where in them something is wrong. Every loader of
// content goes through it, so all files share one size limit, one dialect of YAML and one form of error.
// It is not for use outside pipebook.
package source

import (
	"bytes"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"
)

// maxBytes is the most that a file may hold, with its YAML aliases expanded.
const maxBytes = 1 << 20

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
		return nil, Unreadable(name, err)
	}
	defer handle.Close()
	data, err := io.ReadAll(io.LimitReader(handle, maxBytes+1))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	return NewFile(name, data)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NewFile makes a File of bytes that are already read. Its error is an *Error.
func NewFile(name string, data []byte) (*File, error) {
	if len(data) > maxBytes {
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
