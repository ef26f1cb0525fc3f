package main

import (
	"archive/zip"
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// The tar archive is unpacked and run by the test of the installed product, which cannot run the one for Windows.
func TestZipHoldsEveryFile(t *testing.T) {
	members, err := readMembers(fstest.MapFS{"p/pipebook.exe": {Data: []byte("binary")}, "p/runtime/a": {Data: []byte("a")}}, "p/pipebook.exe")
	if err != nil {
		t.Fatal(err)
	}
	data, err := zipped(members)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	got, err := readMembers(archive, "p/pipebook.exe")
	want := []member{{"p/pipebook.exe", 0o755, []byte("binary")}, {"p/runtime/a", 0o644, []byte("a")}}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(member{})); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}
