//go:build wasip1

// Command worker is the notes API as a WebAssembly library, for the Durable Object in worker/shell.
package main

import "github.com/pipebook/pipebook/worker/bridge"

//go:wasmexport migrate
func migrate() { bridge.Migrate() }

//go:wasmexport serve
func serve() { bridge.Serve() }

// main is never called in a library.
func main() {}
