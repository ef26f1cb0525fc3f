package sim

import (
	"math/bits"
	"slices"
)

// Set is a set of small whole numbers, at one bit each. The zero Set is empty.
type Set struct {
	words []uint64
	count int
}

// Len returns the number of members.
func (s *Set) Len() int { return s.count }

// Has says whether n is a member.
func (s *Set) Has(n int) bool { return n>>6 < len(s.words) && s.words[n>>6]&(1<<(n&63)) != 0 }

// Add adds n, and says whether it is new.
func (s *Set) Add(n int) bool {
	if s.Has(n) {
		return false
	}
	for n>>6 >= len(s.words) {
		s.words = append(s.words, 0)
	}
	s.words[n>>6] |= 1 << (n & 63)
	s.count++
	return true
}

// AddAll adds the members of another set.
func (s *Set) AddAll(other *Set) {
	for i, word := range other.words {
		if i == len(s.words) {
			s.words = append(s.words, 0)
		}
		s.count += bits.OnesCount64(word &^ s.words[i])
		s.words[i] |= word
	}
}

// Remove removes n, if it is a member.
func (s *Set) Remove(n int) {
	if s.Has(n) {
		s.words[n>>6] &^= 1 << (n & 63)
		s.count--
	}
}

// Next returns the least member that is at least from, or -1.
func (s *Set) Next(from int) int {
	mask := ^uint64(0) << (from & 63)
	for i := from >> 6; i < len(s.words); i++ {
		if word := s.words[i] & mask; word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
		mask = ^uint64(0)
	}
	return -1
}

// Nth returns the member that n others are below. There must be one.
func (s *Set) Nth(n int) int {
	i := 0
	for ; n >= bits.OnesCount64(s.words[i]); i++ {
		n -= bits.OnesCount64(s.words[i])
	}
	word := s.words[i]
	for range n {
		word &= word - 1
	}
	return i<<6 + bits.TrailingZeros64(word)
}

// All yields the members in rising order.
func (s *Set) All(yield func(int) bool) {
	for n := s.Next(0); n >= 0 && yield(n); {
		n = s.Next(n + 1)
	}
}

// Clone returns a set with the same members.
func (s *Set) Clone() Set { return Set{slices.Clone(s.words), s.count} }
