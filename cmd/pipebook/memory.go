package main

import (
	"cmp"
	"io/fs"
	"math"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"

	"github.com/pipebook/pipebook/sim/study"
)

// studyOptions spreads runs over all cores, as far as the free memory allows.
func studyOptions(progress *progress) study.Options {
	return study.Options{Memory: memoryLimit(os.DirFS("/"), debug.SetMemoryLimit(-1)), Progress: progress.Step}
}

var memoryFiles = []struct {
	path   string
	amount *regexp.Regexp
	unit   int64
}{
	{"proc/meminfo", regexp.MustCompile(`MemAvailable:\s*(\d+) kB`), 1024},
	{"sys/fs/cgroup/memory.max", regexp.MustCompile(`^(\d+)`), 1},
}

// memoryLimit returns the least of GOMEMLIMIT, Linux's free memory and a container's limit, or 0 if none is known.
func memoryLimit(root fs.FS, goLimit int64) int64 {
	least := cmp.Or(goLimit, 1)
	for _, file := range memoryFiles {
		// A file that is not there matches nothing.
		text, _ := fs.ReadFile(root, file.path)
		if match := file.amount.FindSubmatch(text); match != nil {
			if amount, err := strconv.ParseInt(string(match[1]), 10, 64); err == nil {
				least = min(least, amount*file.unit)
			}
		}
	}
	if least == math.MaxInt64 {
		return 0
	}
	return least
}
