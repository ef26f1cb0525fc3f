// Package broker installs, configures, starts and kills real Apache Artemis brokers on loopback.
package broker

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	release    = "2.40.0"
	unpackGoal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:unpack"
)

// Install returns the Artemis home inside cache, and has Maven put it there if it is missing.
func Install(ctx context.Context, cache string) (string, error) {
	cache, err := filepath.Abs(cache)
	if err != nil {
		return "", err
	}
	const folder = "apache-artemis-" + release
	home := filepath.Join(cache, folder)
	if _, err := os.Stat(home); err == nil {
		return home, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	// Unpack aside and rename, so that an interrupted download never looks like a home.
	staging, err := os.MkdirTemp(cache, "unpack-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)

	maven := exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet", unpackGoal,
		"-Dartifact=org.apache.activemq:apache-artemis:"+release+":tar.gz:bin",
		"-DoutputDirectory="+staging)
	maven.Dir = staging
	if output, err := maven.CombinedOutput(); err != nil {
		return "", fmt.Errorf("get Artemis %s, which needs Maven on PATH: %w\n%s", release, err, output)
	}
	return home, os.Rename(filepath.Join(staging, folder), home)
}

// Java returns a command for a small JVM that starts quickly and is killed when ctx ends.
func Java(ctx context.Context, args ...string) *exec.Cmd {
	flags := []string{"-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"}
	return exec.CommandContext(ctx, "java", append(flags, args...)...)
}
