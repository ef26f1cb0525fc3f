// Package worker is the notes API: one http.Handler over one reader's notebook.
//
// The handler runs in two places. On Cloudflare it is WebAssembly inside the reader's Durable
// Object (packages bridge and bundle, and the TypeScript in shell). Under "pipebook serve" it is
// native, on a SQLite file (package local). docs/notes.md describes the API and the schema.
//
// It is not for use outside pipebook.
package worker
