package main

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"pipebook": main})
}

// TestScripts runs the stories in testdata/script. Each starts in an empty folder with the files at its end.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptExits, "replay": scriptReplay, "wellformed": scriptWellFormed, "repeat": scriptRepeat,
		},
	})
}

// exits STATUS COMMAND... runs a command and requires its exit status.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// replay STATUS FILE [VERB] gives the first "pipebook VERB" command in a file to a shell, as a user would paste it.
// The default VERB is run.
func scriptReplay(ts *testscript.TestScript, _ bool, args []string) {
	command := "pipebook " + append(args, "run")[2] + " "
	_, rest, found := strings.Cut(ts.ReadFile(args[1]), command)
	if !found {
		ts.Fatalf("%s holds no command", args[1])
	}
	line, _, _ := strings.Cut(rest, "\n")
	scriptExits(ts, false, []string{args[0], "sh", "-c", command + line})
}

// wellformed json|xml FILE parses a file to its end.
func scriptWellFormed(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.NewReader(ts.ReadFile(args[1]))
	jsonDecoder, xmlDecoder := json.NewDecoder(text), xml.NewDecoder(text)
	var err error
	for err == nil {
		if args[0] == "xml" {
			_, err = xmlDecoder.Token()
		} else {
			err = jsonDecoder.Decode(new(any))
		}
	}
	if !errors.Is(err, io.EOF) || text.Size() == 0 {
		ts.Fatalf("%s is not %s: %v", args[1], args[0], err)
	}
}

// repeat N LINE FILE appends a line to a file N times.
func scriptRepeat(ts *testscript.TestScript, _ bool, args []string) {
	times, err := strconv.Atoi(args[0])
	ts.Check(err)
	file, err := os.OpenFile(ts.MkAbs(args[2]), os.O_APPEND|os.O_WRONLY, 0)
	ts.Check(err)
	out := bufio.NewWriter(file)
	_, err = out.WriteString(strings.Repeat(args[1]+"\n", times))
	ts.Check(errors.Join(err, out.Flush(), file.Close()))
}
