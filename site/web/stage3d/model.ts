// One arrangement of a view, built: all that stands still between two changes of state.

import type { Emphasis, Frame, Place } from "../player/stage";
import { type Arrangement, nodesOf } from "../scene/arrange";
import { holdsOthers, litBy } from "../scene/lit";
import { Router } from "../scene/route";
import type { Connections, Link, Node } from "../scene/scene";
import { type Layer, type Surface, show } from "./gl/surface";
import { Layout } from "./layout";
import type { Colour, Palette } from "./palette";
import { Piece } from "./piece";
import { corners, grow, outline, type Volume } from "./space";
import { type Standing, Wiring } from "./wiring";

export class Model {
  readonly layout: Layout;
  readonly router: Router;
  readonly pieces = new Map<string, Piece>();
  readonly wiring: Wiring;
  /** Counts the changes that labels may have to follow. */
  version = 0;
  /** The nodes that are selected, or that a callout points at. */
  featured: readonly Node[] = [];
  private drawn = -1;
  private shown = "";
  private lit: ReadonlySet<Node | Link | Connections> | undefined;
  private selected: Place | null = null;
  private chosen: readonly Node[] = [];
  private hovered: Place | undefined;
  /** While an event is followed, the nodes that it is at or between. */
  private own: ReadonlySet<Node> | undefined;

  constructor(
    readonly arrangement: Arrangement,
    readonly palette: Palette,
    explode: number,
    changed: () => void,
  ) {
    this.layout = new Layout(arrangement, explode);
    this.router = new Router(arrangement);
    for (const node of arrangement.nodes) {
      this.pieces.set(
        node.id,
        new Piece(node, this.layout.lot(node), this.pieces.get(node.within ?? ""), palette),
      );
    }
    this.wiring = new Wiring(arrangement, this.layout, palette, this.router, changed);
  }

  pieceOf(part: string): Piece | undefined {
    return this.pieces.get(nodesOf(this.arrangement, part)[0]?.id ?? "");
  }

  /** The colour of a plate or a group, or with none that of the table. */
  colourOf(ground: Piece | undefined): Colour {
    if (!ground) return this.palette.table;
    return this.standing(ground.node) === "dimmed" ? this.palette.dimmed(ground.made.face) : ground.made.face;
  }

  /** The space that these parts take, or the whole model if it has none of them. */
  volumesOf(parts: readonly string[]): Volume[] {
    const { arrangement, layout } = this;
    const pools = arrangement.connections.filter(({ part = "" }) => parts.includes(part));
    const ids = [
      ...parts.flatMap((part) => nodesOf(arrangement, part).map((node) => node.id)),
      ...pools.flatMap(({ pool, targets }) => [pool, ...targets]),
    ];
    const spots = arrangement.links
      .filter(({ part = "" }) => parts.includes(part))
      .flatMap((link) => layout.path(link))
      .map(([x, y, z]) => ({ box: { x, y: z, w: 0, h: 0 }, bottom: 0, top: y }));
    const volumes = [...ids.flatMap((id) => this.pieces.get(id)?.volume ?? []), ...spots];
    return volumes.length > 0 ? volumes : [...this.pieces.values()].map((piece) => piece.volume);
  }

  update(frame: Frame): void {
    const key = `${frame.revision} ${frame.failures.map((place) => place.part + place.member)}`;
    if (key === this.shown) return;
    this.shown = key;
    for (const piece of this.pieces.values()) {
      const failures = frame.failures.filter((place) => piece.node.stands.includes(place.part));
      const failed = failures.map((place) => place.member);
      if (piece.update(frame, failed)) this.version++;
    }
    this.wiring.update(frame, (id) => this.pieces.get(id)?.down ?? false);
  }

  emphasise({ selected, parts, callouts }: Emphasis): void {
    this.lit = litBy(this.arrangement, this.router, parts);
    this.selected = selected;
    this.chosen = selected ? nodesOf(this.arrangement, selected.part) : [];
    this.featured = [...this.chosen, ...callouts.flatMap(({ part }) => nodesOf(this.arrangement, part))];
    this.restyle();
  }

  /** Says whether that changes anything. */
  hover(place: Place | undefined): boolean {
    if (place?.part === this.hovered?.part && place?.member === this.hovered?.member) return false;
    this.hovered = place;
    this.version++;
    return true;
  }

  follow(own: ReadonlySet<Node> | undefined): void {
    const before = this.own;
    this.own = own;
    if (own?.size !== before?.size || [...(own ?? [])].some((node) => !before?.has(node))) this.restyle();
  }

  standing(item: Node | Link | Connections): Standing {
    const isNode = "form" in item;
    if (isNode ? this.chosen.includes(item) : this.selected && item.part === this.selected.part)
      return "selected";
    if (this.own) return isNode && (this.own.has(item) || holdsOthers(item)) ? "plain" : "dimmed";
    return this.lit && !this.lit.has(item) ? "dimmed" : "plain";
  }

  draw({ parts, links }: Surface): void {
    if (this.wiring.stale) this.wiring.draw(links, (item) => this.standing(item));
    if (this.drawn === this.version) return;
    this.drawn = this.version;
    for (const piece of this.pieces.values()) this.drawPiece(parts, piece);
    show(parts);
  }

  private restyle(): void {
    this.version++;
    this.wiring.stale = true;
  }

  private drawPiece(layer: Layer, piece: Piece): void {
    const { palette, selected, hovered } = this;
    const { node, lot, made } = piece;
    const standing = this.standing(node);
    const dimmed = standing === "dimmed";
    for (const solid of made.solids) {
      layer.solids.add(dimmed ? { ...solid, colour: palette.dimmed(solid.colour) } : solid);
    }
    for (const shadow of made.shadows) {
      layer.shadows.add(
        dimmed && node.form !== "plate" ? { ...shadow, strength: shadow.strength / 2 } : shadow,
      );
    }
    for (const { path, pen } of made.lines) layer.strokes.add(path, pen);
    if (lot.bottom > lot.ground && !holdsOthers(node)) {
      // In the exploded view, threads show where a part belongs.
      const ends = corners({ box: grow(lot.box, -3), bottom: lot.ground, top: lot.bottom });
      const pen = { colour: palette.named("down"), width: 1.3, dash: 7, opacity: dimmed ? 0.25 : 0.7 };
      for (const i of [0, 1, 2, 3])
        layer.strokes.add(
          [ends[i], ends[i + 4]].flatMap((end) => (end ? [end] : [])),
          pen,
        );
    }
    const ring = (member: number, colour: Colour, width: number, dash = 0) => {
      const cell = piece.cell(member);
      const path = cell
        ? outline(grow(cell.box, 1.5), 3, cell.top + 0.5)
        : outline(grow(lot.box, holdsOthers(node) ? -2 : 4), 12, lot.floor + 1);
      layer.strokes.add(path, { colour, width, dash });
    };
    if (standing === "selected") ring(selected?.member ?? 0, palette.named("accent"), 3);
    else if (piece.down && !piece.holder?.down) ring(0, palette.named("bad"), 2.4, 12);
    else if (made.shows("sc-alarm")) ring(0, palette.caution, 2.4);
    if (hovered?.part === node.part) ring(hovered.member, palette.named("accent"), 1.4);
  }
}
