// What moves. All tokens of a kind are one path, so a thousand of them cost a few attribute writes.

import { svg } from "../dom";
import type { Frame, Move } from "../player/stage";
import { asksAt } from "../scene/asks";
import { berth } from "../scene/grid";
import { add, type Layers, line, pair } from "../scene/paint";
import { distance, lengthOf, pointAlong, type Route } from "../scene/route";
import type { Box, Point } from "../scene/scene";
import type { Diagram } from "./diagram";
import { showLayers } from "./layers";

const middle = ({ x, y, w, h }: Box): Point => [x + w / 2, y + h / 2];

export class Tokens {
  private readonly crowd = svg("g", { class: "sc-crowd" });
  private readonly followed = svg("g");
  readonly element = svg("g", {}, this.crowd, this.followed);
  private placed: { event: number; at: Point }[] = [];
  private busy = new Set<Element>();
  private own = new Set<Element>();

  constructor(private readonly shapes: Readonly<Record<string, string>>) {}

  draw(frame: Frame, diagram: Diagram, event: number): void {
    const crowd: Layers = new Map([["sc-ask", this.asks(frame, diagram)]]);
    const followed: Layers = new Map([
      ["sc-trail", ""],
      ["sc-halo", ""],
    ]);
    const routes = new Set<Route>();
    const own = new Set<Element>();
    // A burst puts hundreds of tokens on nearly one spot, where one is enough.
    const taken = new Map<string, Set<number>>();
    this.placed = [];
    for (const move of frame.moves) {
      const route = diagram.router.route(move.from.part, move.to.part);
      const isOwn = event !== 0 && move.event === event;
      if (!route || !(move.token || isOwn)) continue;
      routes.add(route);
      const at = position(move, route, diagram, frame.time);
      if (isOwn) {
        add(followed, "sc-trail", line(route.points));
        add(followed, "sc-halo", `M${pair(at)}m-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0`);
        for (const { id } of [route.from, route.to]) own.add(diagram.nodes.get(id)?.element ?? this.element);
      } else {
        const spots = taken.get(move.token) ?? new Set();
        taken.set(move.token, spots);
        if (spots.size === spots.add(Math.round(at[0] / 3) * 65536 + Math.round(at[1] / 3)).size) continue;
      }
      if (move.event) this.placed.push({ event: move.event, at });
      if (!move.token) continue;
      const shape = this.shapes[move.token] ?? this.shapes.event;
      add(isOwn ? followed : crowd, `sc-token tone-${move.token}`, `M${pair(at)}${shape}`);
    }
    showLayers(this.crowd, crowd);
    showLayers(this.followed, followed);
    const busy = new Set<Element>();
    for (const route of routes) {
      for (const link of route.links) {
        if (link.quiet || link.active) busy.add(diagram.links.get(link)?.element ?? this.element);
      }
    }
    this.busy = swap("is-busy", this.busy, busy);
    this.own = swap("is-own", this.own, own);
  }

  /** The event of the nearest token within `reach` of a point, or 0. */
  eventAt(point: Point, reach: number): number {
    let [event, nearest] = [0, reach];
    for (const token of this.placed) {
      const away = distance(point, token.at);
      if (away <= nearest) [event, nearest] = [token.event, away];
    }
    return event;
  }

  private asks(frame: Frame, diagram: Diagram): string {
    const idle = (id: string) => {
      const pool = diagram.nodes.get(id);
      return pool && !pool.down ? pool.members("idle") : [];
    };
    let d = "";
    for (const { link, points, member, share } of asksAt(
      diagram.arrangement.links,
      frame,
      frame.time,
      idle,
    )) {
      const cell = diagram.nodes.get(link.to)?.cell(member);
      const way = cell ? [middle(cell), ...points] : points;
      d += `M${pair(pointAlong(way, share * lengthOf(way)))}${this.shapes.ask}`;
    }
    return d;
  }
}

/** A move of a pool member starts or ends in its cell. */
function position(move: Move, route: Route, diagram: Diagram, time: number): Point {
  const start = diagram.nodes.get(route.from.id)?.cell(move.from.member);
  const end = diagram.nodes.get(route.to.id)?.cell(move.to.member);
  if (route.links.length === 0 && start) return middle(start);
  let { points, length } = route;
  if (start || end) {
    const inside = (cell?: Box, edge?: Point) => (cell && edge ? [berth(cell, edge)] : []);
    points = [...inside(start, points[0]), ...points, ...inside(end, points.at(-1))];
    length = lengthOf(points);
  }
  const share = move.due > move.start ? (time - move.start) / (move.due - move.start) : 1;
  return pointAlong(points, Math.max(0, share) * length);
}

function swap(name: string, before: ReadonlySet<Element>, after: Set<Element>): Set<Element> {
  for (const element of before) if (!after.has(element)) element.classList.remove(name);
  for (const element of after) if (!before.has(element)) element.classList.add(name);
  return after;
}
