// Package bundle builds the files that wrangler deploys as the Worker.
//
// It is not for use outside pipebook.
package bundle

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Build compiles the pipebook sources in the folder root, with the go on PATH, and writes three
// files to the folder out:
//
//	index.js    the Worker that is deployed
//	preview.js  the same with a local reader in place of Access, for "wrangler dev"
//	notes.wasm  the handler, which both import
//
// The same sources and Go version give the same bytes.
func Build(ctx context.Context, root, out string) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	if out, err = filepath.Abs(out); err != nil {
		return err
	}
	_, err = runGo(ctx, root, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-o", filepath.Join(out, "notes.wasm"), "./cmd/worker")
	if err != nil {
		return err
	}
	// The JavaScript half of the runtime must come from the Go that made the binary.
	goRoot, err := runGo(ctx, root, "env", "GOROOT")
	if err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: root,
		EntryPoints:   []string{"worker/shell/index.ts", "worker/shell/preview.ts"},
		Alias:         map[string]string{"go-wasm-exec": filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")},
		External:      []string{"cloudflare:workers", "./notes.wasm"},
		Outdir:        out,
		Bundle:        true,
		Format:        api.FormatESModule,
		Target:        api.ES2022,
		// This also drops the comments that would name the path of GOROOT.
		MinifyWhitespace: true,
		Write:            true,
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return fmt.Errorf("bundle the Worker:\n%s", strings.Join(messages, ""))
	}
	return nil
}

func runGo(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off", "CGO_ENABLED=0")
	var diagnostics strings.Builder
	command.Stderr = &diagnostics
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("build the Worker: go %s: %w\n%s", args[0], err, diagnostics.String())
	}
	return strings.TrimSpace(string(output)), nil
}
