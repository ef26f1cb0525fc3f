// Release writes the archives of a release and their checksums. Run it in the root of the module, as
// `make dist` does.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/pipebook/pipebook/site/internal/prebuilt"
)

const command = "./cmd/pipebook"

func main() {
	log.SetFlags(0)
	out := flag.String("out", ".build/release", "the `folder` to write")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64",
		"the `list` of systems to build for")
	flag.Parse()
	if err := release(context.Background(), *out, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, out string, targets []string) error {
	work, err := os.MkdirTemp("", "pipebook-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	// An empty cache, so that what ships owes nothing to earlier builds on this machine.
	store := &prebuilt.Store{Sources: os.DirFS("."), Cache: filepath.Join(work, "cache")}
	runtime := filepath.Join(work, prebuilt.ShippedFolder)
	if err := store.Ship(ctx, runtime); err != nil {
		return err
	}
	web, err := store.Web(ctx)
	if err != nil {
		return err
	}
	archives := prebuilt.Files{}
	var sums []byte
	for _, target := range targets {
		log.Println("Building for", target)
		name, archive, err := pack(ctx, target, runtime, web.Notices)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		archives[name] = archive
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	archives["SHA256SUMS"] = sums
	if err := archives.Write(out); err != nil {
		return err
	}
	log.Println("Wrote the archives and SHA256SUMS to", out)
	return nil
}

// pack builds the archive of one target, in a folder beside the runtime.
func pack(ctx context.Context, target, runtime string, webNotices []byte) (name string, archive []byte, err error) {
	system, architecture, _ := strings.Cut(target, "/")
	binary, extension, compress := "pipebook", ".tar.gz", tarGzip
	if system == "windows" {
		binary, extension, compress = "pipebook.exe", ".zip", zipped
	}
	name = "pipebook-" + system + "-" + architecture
	parent := filepath.Join(filepath.Dir(runtime), system, architecture)
	folder := filepath.Join(parent, name)
	environment := prebuilt.GoTarget(system, architecture)
	if err := prebuilt.GoBuild(ctx, ".", environment, command, filepath.Join(folder, binary)); err != nil {
		return "", nil, err
	}
	notices, err := prebuilt.GoNotices(ctx, ".", environment, command)
	if err != nil {
		return "", nil, err
	}
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return "", nil, err
	}
	if err := (prebuilt.Files{"README.md": readme, prebuilt.NoticesFile: append(notices, webNotices...)}).Write(folder); err != nil {
		return "", nil, err
	}
	for to, from := range map[string]string{prebuilt.ShippedFolder: runtime, "docs": "docs"} {
		if err := os.CopyFS(filepath.Join(folder, to), os.DirFS(from)); err != nil {
			return "", nil, err
		}
	}
	members, err := readMembers(os.DirFS(parent), name+"/"+binary)
	if err != nil {
		return "", nil, err
	}
	archive, err = compress(members)
	return name + extension, archive, err
}
