package sim

// Pool reuses the values that a model makes for each event, so that a long run leaves little to collect.
// The zero Pool is empty.
type Pool[T any] struct{ spare []*T }

// Get returns a value that the caller must overwrite.
func (p *Pool[T]) Get() *T {
	last := len(p.spare) - 1
	if last < 0 {
		return new(T)
	}
	value := p.spare[last]
	p.spare = p.spare[:last]
	return value
}

// Put takes back a value to which nothing refers any more. When in doubt, leave it to the collector.
func (p *Pool[T]) Put(value *T) { p.spare = append(p.spare, value) }
