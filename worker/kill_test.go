package worker_test

import (
	"errors"
	"fmt"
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
		written, _ := writeConcurrently(c, 8, 1000, func(count int) {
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
// acknowledged texts by id and the failures, and calls progress with the count after each write.
func writeConcurrently(c client, clients, each int, progress func(int)) (map[string]string, error) {
	var mu sync.Mutex
	written := map[string]string{}
	failures := make([]error, clients)
	var group sync.WaitGroup
	for i := range clients {
		group.Go(func() {
			for range each {
				id := newID()
				got, err := c.try(http.MethodPut, "/api/annotations/"+id, noteBody(0, "text of "+id))
				if err == nil && got.Status != http.StatusOK {
					err = fmt.Errorf("status %d: %s", got.Status, got.Body)
				}
				if failures[i] = err; err != nil {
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
	return written, errors.Join(failures...)
}
