package prebuilt

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([.-][\w.-]*)?$`)

// GoNotices returns the licences of Go and of every other module that a command of a module is made from.
func GoNotices(ctx context.Context, module string, target []string, command string) ([]byte, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{"\t"}}{{.Dir}}{{end}}{{end}}`
	listing, err := tool(ctx, module, target, "go", "list", "-buildvcs=false", "-deps", "-f", format, command)
	if err != nil {
		return nil, err
	}
	root, err := tool(ctx, module, target, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	var notices bytes.Buffer
	if err := writeNotice(&notices, "Go, from https://go.dev (BSD-3-Clause)", root); err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n"))) {
		if title, folder, found := strings.Cut(line, "\t"); found {
			if err := writeNotice(&notices, title, folder); err != nil {
				return nil, err
			}
		}
	}
	return notices.Bytes(), nil
}

// writeNotice writes a heading and the licence files at the top of a folder.
func writeNotice(notices *bytes.Buffer, title, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	fmt.Fprintf(notices, "%s\n%s\n\n", title, strings.Repeat("=", len(title)))
	for _, entry := range entries {
		if entry.IsDir() || !noticeName.MatchString(entry.Name()) || strings.HasSuffix(entry.Name(), ".go") {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(notices, "%s\n\n", bytes.TrimSpace(text))
	}
	return nil
}
