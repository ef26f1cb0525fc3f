// Finds the way of a move through a view. render/scene/route.go does the same for pictures made in Go.

import type { Arrangement } from "./arrange";
import type { Link, Node, Point } from "./scene";

export interface Route {
  readonly from: Node;
  readonly to: Node;
  /** In the order of travel. Empty for work at one node. */
  readonly links: readonly Link[];
  /** From the edge of `from` to the edge of `to`, or the middle of the one node. */
  readonly points: readonly Point[];
  readonly length: number;
}

export class Router {
  private readonly nodes: ReadonlyMap<string, Node>;
  private readonly known = new Map<string, Route | undefined>();

  constructor(private readonly arrangement: Arrangement) {
    this.nodes = new Map(arrangement.nodes.map((node) => [node.id, node]));
  }

  /** The route between two trace parts, or undefined if this view does not show such a move. */
  route(from: string, to: string): Route | undefined {
    const key = `${from} ${to}`;
    if (!this.known.has(key)) {
      const standing = (part: string) => this.arrangement.nodes.filter((node) => node.stands.includes(part));
      this.known.set(key, this.between(standing(from), standing(to)));
    }
    return this.known.get(key);
  }

  /** A route follows every link forwards or, like an answer, every link backwards. */
  between(starts: readonly Node[], ends: readonly Node[]): Route | undefined {
    const same = starts.find((node) => ends.includes(node));
    if (same) {
      const { x, y, w, h } = same.box;
      return { from: same, to: same, links: [], points: [[x + w / 2, y + h / 2]], length: 0 };
    }
    const forwards = this.search(starts, ends);
    if (forwards) return forwards;
    const back = this.search(ends, starts);
    return (
      back && {
        from: back.to,
        to: back.from,
        links: back.links.toReversed(),
        points: back.points.toReversed(),
        length: back.length,
      }
    );
  }

  private search(starts: readonly Node[], ends: readonly Node[]): Route | undefined {
    const seen = new Set(starts);
    const open = starts.map((node) => ({ from: node, at: node, links: [] as Link[] }));
    for (const way of open) {
      for (const link of this.arrangement.links) {
        const next = link.from === way.at.id ? this.nodes.get(link.to) : undefined;
        if (!next || seen.has(next)) continue;
        seen.add(next);
        const links = [...way.links, link];
        if (ends.includes(next)) {
          const points = links.flatMap((each) => each.points);
          return { from: way.from, to: next, links, points, length: lengthOf(points) };
        }
        if (next.through) open.push({ from: way.from, at: next, links });
      }
    }
    return undefined;
  }
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);
}

export function lengthOf(points: readonly Point[]): number {
  return points.reduce((sum, point, i) => sum + distance(points[i - 1] ?? point, point), 0);
}

export function mix(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** Rounds the corners of a polyline, as render/scene/link.go does. */
export function rounded(points: readonly Point[]): Point[] {
  const corners = points.filter((point, i) => i === 0 || distance(points[i - 1] ?? point, point) > 0);
  return corners.flatMap((corner, i) => {
    const [before, after] = [corners[i - 1], corners[i + 1]];
    if (!before || !after) return [corner];
    const radius = Math.min(8, distance(corner, before) / 2, distance(corner, after) / 2);
    const toward = (other: Point) => mix(corner, other, radius / distance(corner, other));
    return [0, 0.25, 0.5, 0.75, 1].map((share) =>
      mix(mix(toward(before), corner, share), mix(corner, toward(after), share), share),
    );
  });
}

/** The point that lies `travelled` units along a polyline. */
export function pointAlong(points: readonly Point[], travelled: number): Point {
  let left = travelled;
  let last = points[0] ?? [0, 0];
  for (const point of points) {
    const length = distance(last, point);
    if (left < length) return mix(last, point, left / length);
    left -= length;
    last = point;
  }
  return last;
}
