package scene

import (
	"slices"

	"github.com/pipebook/pipebook/render/draw"
)

// This file and site/web/scene/grid.ts must agree.

// maxCells is how many members of a pool have gauges in a trace.
const maxCells = 60

// maxRows is how many members of a queue, its message groups, get a row each.
const maxRows = 8

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// cellBoxes returns the cells of a pool: the largest squares that fit, in reading order.
func cellBoxes(area draw.Rect, size int) []draw.Rect {
	count := max(1, min(size, maxCells))
	columns, pitch := 1, 0.0
	for tried := 1; tried <= count; tried++ {
		if fits := min(area.W/float64(tried), area.H/float64(ceilDiv(count, tried)), 28); fits >= pitch {
			columns, pitch = tried, fits
		}
	}
	rows := ceilDiv(count, columns)
	columns = ceilDiv(count, rows)
	gap := pitch * 0.16
	whole := draw.Around(area.Center(), float64(columns)*pitch-gap, float64(rows)*pitch-gap)
	cells := make([]draw.Rect, count)
	for i := range cells {
		cells[i] = rect(whole.X+float64(i%columns)*pitch, whole.Y+float64(i/columns)*pitch, pitch-gap, pitch-gap)
	}
	return cells
}

// rowBoxes returns a row for each member of a queue, or none if the mark keeps its cubes together.
func rowBoxes(mark Mark, size int) []draw.Rect {
	if size < 2 || size > mark.Rows {
		return nil
	}
	const gap = 3
	pitch := (mark.Box.H + gap) / float64(size)
	rows := make([]draw.Rect, size)
	for i := range rows {
		rows[i] = rect(mark.Box.X, mark.Box.Y+float64(i)*pitch, mark.Box.W, pitch-gap)
	}
	return rows
}

// berth is where a token that comes from a point rests in a cell: the middle of a square, or the near end of a row.
func berth(cell draw.Rect, from draw.Point) draw.Point {
	inset := min(cell.H/2, 14)
	return draw.Pt(max(cell.X+inset, min(from.X, cell.Right()-inset)), cell.Center().Y)
}

// share cuts counts down to room in all. The largest give way first, so a few odd ones stay exact.
func share(counts []int, room int) []int {
	shown := mapped(counts, func(count int) int { return max(0, min(count, room)) })
	over := -room
	for _, count := range shown {
		over += count
	}
	for ; over > 0; over-- {
		shown[slices.Index(shown, slices.Max(shown))]--
	}
	return shown
}

// cubeBoxes returns the cubes of each stack, given the value of its gauge.
func cubeBoxes(mark Mark, counts []int) [][]draw.Rect {
	columns, rows := int(mark.Box.W/mark.Pitch), int(mark.Box.H/mark.Pitch)
	whole := draw.Around(mark.Box.Center(), float64(columns)*mark.Pitch, float64(rows)*mark.Pitch)
	stacks := make([][]draw.Rect, len(counts))
	i := 0
	for stack, count := range share(counts, columns*rows) {
		for range count {
			column, row := i%columns, rows-1-i/columns
			if mark.Lined {
				column, row = columns-1-i%columns, i/columns
			} else if mark.Queued {
				column, row = columns-1-i/rows, rows-1-i%rows
			}
			stacks[stack] = append(stacks[stack],
				rect(whole.X+1+float64(column)*mark.Pitch, whole.Y+1+float64(row)*mark.Pitch, mark.Pitch-2, mark.Pitch-2))
			i++
		}
	}
	return stacks
}
