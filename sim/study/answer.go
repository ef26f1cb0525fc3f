package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// AnyHeld says whether some combination held for every seed.
func (s *Sweep) AnyHeld() bool { return slices.ContainsFunc(s.Cells, Cell.Held) }

// Answer says in a sentence what the sweep found. It speaks only of the values and the seeds that were tried.
func (s *Sweep) Answer() string {
	cells := s.ascending()
	held := slices.DeleteFunc(slices.Clone(cells), func(c *Cell) bool { return !c.Held() })
	switch {
	case len(held) == 0:
		return s.noneHeld(cells)
	case len(s.Scenario.Expect) == 0 && len(held) == len(cells):
		return "Nothing was expected, so nothing could fail but the built-in checks, which held; add an expectation to get an answer."
	case len(cells) == 1:
		return fmt.Sprintf("%s held for %s.", s.phrase(cells[0]), s.allSeeds())
	case len(s.Axes) > 1:
		return s.gridAnswer(cells, held)
	case s.Axes[0].Sizes != nil:
		return s.lineAnswer(cells, held)
	case len(held) == len(cells):
		return fmt.Sprintf("Every value of %s held for %s.", s.Axes[0].Setting.Key, s.allSeeds())
	}
	broke := slices.DeleteFunc(cells, (*Cell).Held)
	return fmt.Sprintf("%s held for %s as %s, and failed as %s.", s.Axes[0].Setting.Key, s.allSeeds(), listed(held, s.value), listed(broke, s.value))
}

func (s *Sweep) allSeeds() string {
	if s.Seeds.Count() == 1 {
		return fmt.Sprintf("seed %d", s.Seeds.First)
	}
	return fmt.Sprintf("all %d seeds", s.Seeds.Count())
}

// phrase is Name for a sentence, in which a space alone would not bind the settings of one combination.
func (s *Sweep) phrase(cell *Cell) string { return strings.Join(s.pairs(cell), " with ") }

func (s *Sweep) value(cell *Cell) string { return s.Axes[0].Values[cell.Place[0]] }

// ascending sorts the cells so that none comes before one that it exceeds.
func (s *Sweep) ascending() []*Cell {
	cells := make([]*Cell, len(s.Cells))
	for i := range cells {
		cells[i] = &s.Cells[i]
	}
	slices.SortStableFunc(cells, func(a, b *Cell) int {
		for i, axis := range s.Axes {
			if axis.Sizes != nil && a.Place[i] != b.Place[i] {
				return cmp.Compare(axis.Sizes[a.Place[i]], axis.Sizes[b.Place[i]])
			}
		}
		return 0
	})
	return cells
}

// Closest returns the combination with the fewest failed seeds, and the smallest of those.
func (s *Sweep) Closest() *Cell {
	return slices.MinFunc(s.ascending(), func(a, b *Cell) int { return cmp.Compare(a.Failed, b.Failed) })
}

func (s *Sweep) noneHeld(cells []*Cell) string {
	subject := "No combination"
	if len(s.Axes) == 1 {
		subject = "No value of " + s.Axes[0].Setting.Key
	}
	closest := s.Closest()
	if closest.Failed == closest.Runs {
		return fmt.Sprintf("%s held for every seed: each of the %d tried failed for %s.", subject, len(cells), s.allSeeds())
	}
	return fmt.Sprintf("%s held for every seed; the closest is %s, which failed for %d of %d.", subject, s.phrase(closest), closest.Failed, closest.Runs)
}

func (s *Sweep) lineAnswer(cells, held []*Cell) string {
	key, smallest, largest := s.Axes[0].Setting.Key, held[0], held[len(held)-1]
	above := cells[slices.Index(cells, smallest):]
	again := slices.DeleteFunc(slices.Clone(above), (*Cell).Held)
	opening := fmt.Sprintf("The smallest %s that held for %s is %s", key, s.allSeeds(), s.value(smallest))
	switch {
	case len(held) == len(cells):
		return fmt.Sprintf("Every %s from %s to %s held for %s, so any limit lies outside that range.", key, s.value(smallest), s.value(largest), s.allSeeds())
	case len(above) == 1:
		return opening + ", the largest value tried."
	case len(again) == 0:
		return opening + ", and every larger value tried held too."
	case largest == cells[len(held)-1]:
		return fmt.Sprintf("The largest %s that held for %s is %s: every smaller value tried held too, and larger values fail.", key, s.allSeeds(), s.value(largest))
	}
	ending := "the largest that held is " + s.value(largest)
	if next := slices.Index(cells, again[len(again)-1]) + 1; next < len(cells) {
		ending = "every value tried from " + s.value(cells[next]) + " up held"
	}
	return fmt.Sprintf("%s, but larger values fail again (%s); %s.", opening, listed(again, s.value), ending)
}

// Answers returns the cells that Answer names as the limit: the smallest that held or, on one axis along which only
// the small values hold, the largest. It is empty if the sweep found no limit.
func (s *Sweep) Answers() []*Cell {
	cells := s.ascending()
	firstFailed := slices.IndexFunc(cells, func(c *Cell) bool { return !c.Held() })
	if firstFailed < 0 {
		return nil
	}
	if len(s.Axes) == 1 && s.Axes[0].Sizes != nil && firstFailed > 0 && !slices.ContainsFunc(cells[firstFailed:], (*Cell).Held) {
		return cells[firstFailed-1 : firstFailed]
	}
	smallest, again := s.frontier(cells)
	if t, ok := s.threshold(cells); ok && len(again) > 0 {
		return t.smallest
	}
	return smallest
}

// listed names the first few cells in prose, and counts the rest.
func listed(cells []*Cell, name func(*Cell) string) string {
	const most = 4
	var names []string
	for _, cell := range cells[:min(len(cells), most)] {
		names = append(names, name(cell))
	}
	if len(cells) > most {
		names = append(names, fmt.Sprintf("%d more", len(cells)-most))
	}
	if len(names) == 1 {
		return names[0]
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
