package site

import (
	"encoding/json"
	"sync"
)

// memory keeps costly values from one build of a Generator to the next.
type memory struct {
	lock sync.Mutex
	// What the last good build did not use is forgotten, so a long session of edits does not pile up.
	previous, current map[string]any
}

// memo returns what compute gave for this name and input in this build or the last one, or else calls it.
// The input must marshal to JSON, and must be all that the value depends on. A report.Run marshals to the
// hash of its scenario. Since compute may be skipped, it must add nothing to the site.
func memo[T any](b *builder, name string, input any, compute func() (T, error)) (T, error) {
	var value T
	text, err := json.Marshal(input)
	if err != nil {
		return value, err
	}
	key := name + " " + digest(text)
	kept, found := b.memory.get(key)
	if found {
		value = kept.(T)
	} else if value, err = compute(); err != nil {
		return value, err
	}
	b.memory.put(key, value)
	return value, nil
}

func (m *memory) get(key string) (any, bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	value, found := m.current[key]
	if !found {
		value, found = m.previous[key]
	}
	return value, found
}

func (m *memory) put(key string, value any) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.current == nil {
		m.current = map[string]any{}
	}
	m.current[key] = value
}

// age ends a good build.
func (m *memory) age() { m.previous, m.current = m.current, nil }
