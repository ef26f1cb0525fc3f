package main

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// A release sets these with -ldflags "-X main.version=v1.2.3 -X main.commit=…".
var version, commit string

type versionInfo struct {
	Version string
	Commit  string
	// Modified says that the checkout had changes that were not committed.
	Modified bool
}

func (v versionInfo) String() string {
	modified := ""
	if v.Modified {
		modified = ", modified"
	}
	return fmt.Sprintf("pipebook %s (commit %.12s%s, %s %s/%s)",
		v.Version, cmp.Or(v.Commit, "unknown"), modified, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func buildVersion() versionInfo {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		build = new(debug.BuildInfo)
	}
	return versionOf(build, version, commit)
}

var pseudoVersion = regexp.MustCompile(`[-.]\d{14}-([0-9a-f]{12})(\+.*)?$`)

func versionOf(build *debug.BuildInfo, version, commit string) versionInfo {
	info := versionInfo{Version: cmp.Or(version, build.Main.Version, "(devel)")}
	// A binary from "go install MODULE@VERSION" has no VCS settings, but a pseudo-version ends in its commit.
	if match := pseudoVersion.FindStringSubmatch(build.Main.Version); match != nil {
		info.Commit = match[1]
	}
	for _, setting := range build.Settings {
		switch setting.Key {
		case "vcs.revision":
			info.Commit = setting.Value
		case "vcs.modified":
			info.Modified = setting.Value == "true"
		}
	}
	info.Commit = cmp.Or(commit, info.Commit)
	return info
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version and the commit",
		Long:    "Print the version and the commit. With a scenario and a seed, they are all that it takes to repeat a run.",
		Example: "  pipebook version",
		Args:    namedArgs(),
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), buildVersion()) },
	}
}
