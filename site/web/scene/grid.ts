// Where the cells of a pool and the cubes of a queue lie. render/scene/grid.go does the same.

import type { Box, Cubes, Point } from "./scene";

/** A trace has gauges for this many members of a pool. */
export const maxCells = 60;

/** The cells of a pool of `size` members: the largest squares that fit, in reading order. */
export function cellBoxes(area: Box, size: number): Box[] {
  const count = Math.max(1, Math.min(size, maxCells));
  let [columns, pitch] = [1, 0];
  for (let tried = 1; tried <= count; tried++) {
    const fits = Math.min(area.w / tried, area.h / Math.ceil(count / tried), 28);
    if (fits >= pitch) [columns, pitch] = [tried, fits];
  }
  const rows = Math.ceil(count / columns);
  columns = Math.ceil(count / rows);
  const gap = pitch * 0.16;
  const left = area.x + (area.w - columns * pitch + gap) / 2;
  const top = area.y + (area.h - rows * pitch + gap) / 2;
  return Array.from({ length: count }, (_, i) => ({
    x: left + (i % columns) * pitch,
    y: top + Math.floor(i / columns) * pitch,
    w: pitch - gap,
    h: pitch - gap,
  }));
}

/** A row for each member of a queue, or none if the mark keeps its cubes together. */
export function rowBoxes({ box, rows = 0 }: Cubes, size: number): Box[] {
  if (size < 2 || size > rows) return [];
  const gap = 3;
  const pitch = (box.h + gap) / size;
  return Array.from({ length: size }, (_, i) => ({ ...box, y: box.y + i * pitch, h: pitch - gap }));
}

/** Where a token that comes from a point rests in a cell: the middle of a square, or the near end of a row. */
export function berth({ x, y, w, h }: Box, from: Point): Point {
  const inset = Math.min(h / 2, 14);
  return [Math.max(x + inset, Math.min(from[0], x + w - inset)), y + h / 2];
}

/** Cuts counts down to `room` in all. The largest give way first, so a few odd ones stay exact. */
export function share(counts: readonly number[], room: number): number[] {
  const shown = counts.map((count) => Math.max(0, Math.min(Math.floor(count), room)));
  for (let over = shown.reduce((a, b) => a + b, 0) - room; over > 0; over--) {
    const most = Math.max(...shown);
    shown[shown.indexOf(most)] = most - 1;
  }
  return shown;
}

/** Each place that a mark has for a cube, in the order in which they fill. */
export function cubePlaces({ box, pitch, queued, lined }: Cubes): Box[] {
  const columns = Math.floor(box.w / pitch);
  const rows = Math.floor(box.h / pitch);
  const side = pitch - 2;
  const left = box.x + (box.w - columns * pitch) / 2 + 1;
  const top = box.y + (box.h - rows * pitch) / 2 + 1;
  const placeOf = (i: number): [number, number] => {
    if (lined) return [columns - 1 - (i % columns), Math.floor(i / columns)];
    if (queued) return [columns - 1 - Math.floor(i / rows), rows - 1 - (i % rows)];
    return [i % columns, rows - 1 - Math.floor(i / columns)];
  };
  return Array.from({ length: columns * rows }, (_, i) => {
    const [column, row] = placeOf(i);
    return { x: left + column * pitch, y: top + row * pitch, w: side, h: side };
  });
}
