//go:build js && wasm

// Command worker is the notes API as WebAssembly, for the Durable Object in worker/shell.
package main

import "github.com/pipebook/pipebook/worker/bridge"

func main() { bridge.Run() }
