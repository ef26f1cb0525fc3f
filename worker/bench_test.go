//go:build workerd

package worker_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"
)

// BenchmarkBundleSize reports what is uploaded. The target is under 3 MB gzipped.
func BenchmarkBundleSize(b *testing.B) {
	dir := built()
	var packed bytes.Buffer
	for b.Loop() {
		packed.Reset()
		writer := gzip.NewWriter(&packed)
		for _, name := range []string{"index.js", "notes.wasm"} {
			must(writer.Write(must(os.ReadFile(filepath.Join(dir, name)))))
		}
		must(0, writer.Close())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(packed.Len())/1e6, "MB-gzipped")
}

// BenchmarkLatency sends the same request in turn to the Worker and to testdata/plain.js, each on
// its own workerd. The target is a ratio of the medians of at most 1.3.
func BenchmarkLatency(b *testing.B) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"testdata/plain.js"}, Outfile: filepath.Join(built(), "plain.js"),
		External: []string{"cloudflare:workers"}, Bundle: true, Format: api.FormatESModule, Write: true,
	})
	if len(result.Errors) > 0 {
		b.Fatal(result.Errors)
	}
	access := startAccess(b)
	servers := []string{
		startWorker(b, "index.js", b.TempDir(), access.Vars()).URL,
		startWorker(b, "plain.js", b.TempDir(), access.Vars()).URL,
	}
	compare := func(b *testing.B, request func(client)) {
		token := access.Token(newID() + "@example.com")
		for _, url := range servers {
			c := client{url, token}
			must(writeConcurrently(c, 1, 20, func(int) {}))
			// V8 compiles hot code again in the background.
			for range 500 {
				request(c)
			}
		}
		times := make([][]time.Duration, len(servers))
		for b.Loop() {
			for i, url := range servers {
				start := time.Now()
				request(client{url, token})
				times[i] = append(times[i], time.Since(start))
			}
		}
		ours, plain := medianMilliseconds(times[0]), medianMilliseconds(times[1])
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(ours, "go-ms")
		b.ReportMetric(plain, "js-ms")
		b.ReportMetric(ours/plain, "ratio")
	}
	b.Run("GET", func(b *testing.B) { compare(b, func(c client) { c.list(b, 0) }) })
	b.Run("PUT", func(b *testing.B) { compare(b, func(c client) { c.put(b, 200, newID(), 0, "a note") }) })
}

func medianMilliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// BenchmarkConcurrentWrites has 20 clients write 1,000 notes to one notebook. None may be lost.
func BenchmarkConcurrentWrites(b *testing.B) { benchmarkWrites(b, 1000, func(client) {}) }

// BenchmarkFullNotebook does the same up to the limit of an account.
func BenchmarkFullNotebook(b *testing.B) {
	benchmarkWrites(b, 10_000, func(c client) { c.put(b, 422, newID(), 0, "one too many") })
}

func benchmarkWrites(b *testing.B, notes int, after func(client)) {
	access := startAccess(b)
	server := startWorker(b, "index.js", b.TempDir(), access.Vars())
	lost := 0
	for b.Loop() {
		c := client{server.URL, access.Token(newID() + "@example.com")}
		written, err := writeConcurrently(c, 20, notes/20, func(int) {})
		if err != nil {
			b.Error(err)
		}
		b.StopTimer()
		lost += notes
		for id, text := range c.texts(b) {
			if written[id] == text {
				lost--
			}
		}
		after(c)
		b.StartTimer()
	}
	equal(b, "lost", lost, 0)
	b.ReportMetric(float64(lost), "lost")
	b.ReportMetric(float64(notes*b.N)/b.Elapsed().Seconds(), "writes/s")
}
