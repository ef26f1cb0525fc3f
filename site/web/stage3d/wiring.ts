// The links of the model, and the lines from the members of pools to what they are pinned to.

import { type Arrangement, holds } from "../scene/arrange";
import type { Lane } from "../scene/lane";
import type { Router } from "../scene/route";
import type { Connections, Link, Readings } from "../scene/scene";
import { Swing } from "../stage2d/swing";
import { shadowFall } from "./gl/light";
import { solid } from "./gl/solids";
import { type Layer, show } from "./gl/surface";
import type { Layout } from "./layout";
import { type Colour, type Palette, tint } from "./palette";
import { around, blend, type Spot, span } from "./space";

/** How a link or a bundle of connections stands to what the reader looks at. */
export type Standing = "selected" | "dimmed" | "plain";

export type Presence = "full" | "faint" | "absent";

interface Bundle {
  readonly connections: Connections;
  readonly swing: Swing;
  lanes: readonly { readonly lane: Lane; readonly path: readonly Spot[] }[];
}

const arrowLength = 10;

export class Wiring {
  /** Whether `draw` would draw something else than last time. */
  stale = true;
  private readonly bundles: Bundle[] = [];
  private idle = new Set<Link>();
  private down = new Set<Link>();
  private busy: ReadonlySet<Link> = new Set();

  /** `swung` is called when lines move of their own accord. */
  constructor(
    private readonly arrangement: Arrangement,
    private readonly layout: Layout,
    private readonly palette: Palette,
    router: Router,
    swung: () => void,
  ) {
    const find = (id: string) => arrangement.nodes.filter((node) => node.id === id);
    for (const connections of arrangement.connections) {
      const [pool] = find(connections.pool);
      if (!pool) continue;
      const routes = connections.targets.map((id) => router.between([pool], find(id)));
      const swing = new Swing(pool.shows, routes, connections.spread, (lanes) => {
        const lay = (lane: Lane) => layout.lay(lane.points, pool, routes[lane.pin - 1]?.to ?? pool);
        bundle.lanes = lanes.map((lane) => ({ lane, path: lay(lane) }));
        this.stale = true;
        swung();
      });
      const bundle: Bundle = { connections, swing, lanes: [] };
      this.bundles.push(bundle);
    }
  }

  update(readings: Readings, isDown: (node: string) => boolean): void {
    const { links } = this.arrangement;
    this.idle = this.swap(this.idle, new Set(links.filter((link) => !holds(link.active, readings))));
    this.down = this.swap(this.down, new Set(links.filter((link) => isDown(link.from) || isDown(link.to))));
    for (const { swing } of this.bundles) swing.update(readings);
  }

  /** The links that have a token on them, of those that do not always show. */
  setBusy(links: Set<Link>): void {
    this.busy = this.swap(this.busy, links);
  }

  presence(link: Link): Presence {
    if (this.busy.has(link)) return "full";
    if (link.quiet) return "absent";
    return !this.idle.has(link) ? "full" : link.label ? "faint" : "absent";
  }

  /** The lines that show and are a part. */
  pickable(): { part: string; path: readonly Spot[] }[] {
    const links = this.arrangement.links.filter((link) => this.presence(link) !== "absent");
    return [
      ...links.map((link) => ({ part: link.part ?? "", path: this.layout.path(link) })),
      ...this.bundles.flatMap(({ connections: { part = "" }, lanes }) =>
        lanes.map(({ path }) => ({ part, path })),
      ),
    ].filter(({ part }) => part);
  }

  draw(layer: Layer, standingOf: (item: Link | Connections) => Standing): void {
    const { palette } = this;
    this.stale = false;
    for (const link of this.arrangement.links) {
      const standing = standingOf(link);
      const presence = standing === "selected" ? "full" : this.presence(link);
      if (presence !== "absent") this.drawLink(layer, link, standing, presence === "faint");
    }
    for (const { connections, lanes } of this.bundles) {
      const standing = standingOf(connections);
      for (const { lane, path } of lanes) {
        const opacity = (standing === "dimmed" ? 0.25 : 0.9) * (lane.look.includes("is-dense") ? 0.5 : 1);
        const width = standing === "selected" ? 2.2 : 1.2;
        layer.strokes.add(path, { colour: palette.tone(`pin-${lane.pin}`), width, opacity });
      }
    }
    show(layer);
  }

  dispose(): void {
    for (const { swing } of this.bundles) swing.stop();
  }

  private drawLink(layer: Layer, link: Link, standing: Standing, faint: boolean): void {
    const { palette, layout } = this;
    const path = layout.path(link);
    const flies = layout.isArc(link);
    let colour = this.down.has(link) ? palette.named("down") : palette.tone(link.tone);
    colour =
      standing === "selected" ? palette.named("accent") : tint(colour, palette.plate, flies ? 0.05 : 0.18);
    const weak = faint || standing === "dimmed";
    const opacity = weak ? 0.28 : 1;
    const width = standing === "selected" ? 3.4 : flies ? 2.4 : 2;
    // The copies of a repeated link share a trunk, where their shadows would add up to black.
    if (!weak && !link.held) {
      const strength = (palette.dark ? 0.3 : 0.1) * (link.dashed ? 0.5 : 1);
      layer.strokes.add(path.map(onPlate), {
        colour: palette.shadow,
        width: 7,
        opacity: strength,
        soft: true,
      });
    }
    layer.strokes.add(path, { colour, width, opacity, dash: link.dashed ? 9 : 0 });
    const head = weak ? palette.dimmed(colour) : colour;
    if (flies) {
      for (const [x, y, z] of [path[0], path.at(-1)] as Spot[]) {
        layer.solids.add(solid(around([x, z], 7), y - 3, 7, head, { shape: "ball" }));
      }
    } else {
      if (link.arrows !== "none") arrowhead(layer, path, head);
      if (link.arrows === "both") arrowhead(layer, path.toReversed(), head);
    }
    if (!link.ask) return;
    const [queue, pool] = layout.ends(link);
    const ask = layout.lay(link.ask, pool, queue);
    layer.strokes.add(ask, { colour, width: 1.4, opacity, dash: 4 });
    arrowhead(layer, ask, head);
  }

  private swap<Links extends ReadonlySet<Link>>(before: ReadonlySet<Link>, after: Links): Links {
    if (before.size !== after.size || [...after].some((link) => !before.has(link))) this.stale = true;
    return after;
  }
}

/** Where the shadow of a spot falls. That of a high one stays near, so that it is seen to belong to it. */
export function onPlate([x, y, z]: Spot): Spot {
  const height = Math.min(y, 6) + Math.max(0, y - 6) * 0.3;
  return [x + height * shadowFall[0], 0.3, z + height * shadowFall[1]];
}

function arrowhead(layer: Layer, path: readonly Spot[], colour: Colour): void {
  const tip = path.at(-1) as Spot;
  const from = path.findLast((spot) => span(spot, tip) > 1) ?? tip;
  const [x, y, z] = blend(tip, from, arrowLength / 2 / (span(from, tip) || 1));
  const turn = Math.atan2(tip[0] - from[0], tip[2] - from[2]);
  layer.solids.add(solid(around([x, z], arrowLength), y - 1, 2, colour, { shape: "arrow", turn }));
}
