// Package bridge lets a Durable Object call the notes handler, compiled to WebAssembly. Its other
// half is worker/shell/bridge.ts; no other Go code knows about JavaScript.
//
// It is not for use outside pipebook.
package bridge
