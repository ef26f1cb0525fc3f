package bridge

import "unsafe"

// Texts cross the boundary through these imports, straight to and from memory. Each value that syscall/js
// passes costs a finalizer and several calls, which came to more than the handler's own work.

// query is worker.Tx.Values, and leaves its outcome to receive. Arguments are joined, each after a letter for its type.
//
//go:wasmimport shell query
func query(enough int32, statement, arguments string)

// answer gives the result of the call in progress.
//
//go:wasmimport shell answer
func answer(text string)

//go:wasmimport shell nextSize
func nextSize() int32

//go:wasmimport shell copyNext
func copyNext(into unsafe.Pointer)

// receive takes the next text that the shell has left for Go.
func receive() []byte {
	text := make([]byte, nextSize())
	copyNext(unsafe.Pointer(unsafe.SliceData(text)))
	return text
}
