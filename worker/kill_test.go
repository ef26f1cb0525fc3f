package worker_test

import (
	"maps"
	"net/http"
	"sync"
	"testing"
)

// testKill kills a server while eight clients write, three times over the same storage. Every write
// that was acknowledged must be there after the restart. start returns a client and the kill.
func testKill(t *testing.T, start func() (client, func())) {
	acknowledged := map[string]string{}
	for round := 0; ; round++ {
		c, kill := start()
		stored := c.texts(t)
		for id, text := range acknowledged {
			if stored[id] != text {
				t.Errorf("after kill %d, note %s is %q, want %q", round, id, stored[id], text)
			}
		}
		if round == 3 {
			kill()
			return
		}
		const before = 40
		written := writeConcurrently(c, 8, 1000, func(count int) {
			if count == before {
				kill()
			}
		})
		kill()
		if len(written) < before || len(written) == 8*1000 {
			t.Fatalf("%d writes were acknowledged: the kill did not come during the writes", len(written))
		}
		maps.Copy(acknowledged, written)
	}
}

// writeConcurrently has each client write new notes until it is done or fails. It returns the
// acknowledged texts by id, and calls progress with their count after each.
func writeConcurrently(c client, clients, each int, progress func(int)) map[string]string {
	var mu sync.Mutex
	written := map[string]string{}
	var group sync.WaitGroup
	for range clients {
		group.Go(func() {
			for range each {
				id := newID()
				got, err := c.try(http.MethodPut, "/api/annotations/"+id, noteBody(0, "text of "+id))
				if err != nil || got.Status != http.StatusOK {
					return
				}
				mu.Lock()
				written[id] = "text of " + id
				progress(len(written))
				mu.Unlock()
			}
		})
	}
	group.Wait()
	return written
}
