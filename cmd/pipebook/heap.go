package main

// headroom makes the collector wait for 64 MiB of garbage. A run leaves almost nothing alive, so by default the collector
// would stop every core after each few runs of a sweep. The pages are never touched, and take no memory.
var headroom []byte //nolint:unused // It works by being alive.

func init() { headroom = make([]byte, 64<<20) }
