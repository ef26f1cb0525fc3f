// Package bridge lets a Durable Object call the notes handler, compiled to WebAssembly. Its other
// half is worker/shell/bridge.ts; no other Go code knows about JavaScript.
//
// Every call is synchronous, so one Go instance can serve every Durable Object of an isolate, each
// lending its storage for one call.
//
// It is not for use outside pipebook.
package bridge
