package bridge

import (
	"slices"
	"unsafe"
)

// Texts cross the boundary through these imports, straight to and from memory.

// query is worker.Tx.Values, and leaves its outcome to receive. Arguments are joined, each after a letter for its type.
//
//go:wasmimport shell query
func query(enough int32, statement, arguments string)

// answer adds a text to the result of the call in progress.
//
//go:wasmimport shell answer
func answer(text string)

// nextSize is at least the length of the next text.
//
//go:wasmimport shell nextSize
func nextSize() int32

//go:wasmimport shell copyNext
func copyNext(into unsafe.Pointer) (length int32)

var inbox []byte

// receive takes the next text that the shell has left for Go.
func receive() string {
	inbox = slices.Grow(inbox, int(nextSize()))
	return string(inbox[:copyNext(unsafe.Pointer(unsafe.SliceData(inbox)))])
}
