// The labels of a model: where each would like to be, and the handles that they are for the keyboard.

import { el } from "../dom";
import { holdsOthers } from "../scene/lit";
import type { Box, Link, Node, Point } from "../scene/scene";
import { overlap } from "../stage2d/callouts";
import type { Handle } from "../stage2d/keyboard";
import type { Camera } from "./camera";
import { Label } from "./label";
import { plinthHeight } from "./maker";
import type { Model } from "./model";
import type { Piece } from "./piece";
import { type Perch, placeLabels } from "./placement";
import { around, corners, grow, middle, raise, type Spot, spotAlong } from "./space";

interface Entry {
  readonly label: Label;
  readonly item: Node | Link;
  readonly piece?: Piece;
  /** The middle of what it names. */
  readonly spot: Spot;
  /** Below this scale there is no sense in naming it. */
  readonly leastScale: number;
  perches(camera: Camera): Perch[];
}

/** Below this scale, readouts would bury the model. */
const readoutScale = 0.82;

export class Labels {
  readonly element = el("div", { class: "stage3d-labels" });
  readonly handles: Handle[] = [];
  private readonly entries: Entry[] = [];
  /** The boxes on the stage of what stands on the parts. */
  private scenery: Box[] = [];
  private version = -1;
  private standings = "";

  constructor(private readonly model: Model) {
    for (const piece of model.pieces.values()) {
      const { node } = piece;
      const outer = model.layout.outermost(node);
      const rank = node.form === "plate" ? "title" : piece.lot.box.w < 40 ? "small" : "name";
      const label = new Label(node.label.split("\n"), rank);
      const spot = raise(middle(piece.lot.box), piece.lot.floor + plinthHeight);
      const perches = holdsOthers(node) ? holderPerches(piece) : partPerches(piece);
      const leastScale = { title: 0.08, name: 0.3, small: 0.55 }[rank];
      this.add(
        { label, item: node, piece, spot, perches, leastScale },
        outer ? `${node.label}, ${outer.label}` : node.label,
      );
    }
    for (const link of model.arrangement.links) {
      if (!link.label) continue;
      const label = new Label(link.label.lines, "small");
      const spot = spotAlong(model.layout.path(link), 0.5);
      this.add(
        { label, item: link, spot, perches: linkPerches(model, link, spot), leastScale: 0.5 },
        link.label.lines.join(" "),
      );
    }
  }

  /** The part whose label holds an element. */
  partOf(target: EventTarget | null): string | undefined {
    return this.entries.find(({ label }) => label.element.contains(target as Element | null))?.item.part;
  }

  spotOf(part: string): Spot | undefined {
    return this.entryOf(part)?.spot;
  }

  /** What a callout points at: a part with its label, or only the label of a plate or a link. */
  locate(part: string, camera: Camera): Box | undefined {
    const entry = this.entryOf(part);
    if (!entry) return undefined;
    const { piece, label, spot } = entry;
    if (!piece || piece.node.form === "plate") return label.placed?.box ?? around(camera.toStage(spot), 12);
    return camera.cover(corners({ ...piece.volume, box: grow(piece.volume.box, -6) }));
  }

  /** All that a callout should keep clear of. */
  taken(): Box[] {
    return [...this.scenery, ...this.entries.flatMap(({ label }) => label.placed?.box ?? [])];
  }

  /** Follows the state of the model, and places the labels anew if that or `moved` calls for it. */
  update(camera: Camera, moved: boolean): boolean {
    const { model, entries } = this;
    let changed = moved;
    if (this.version !== model.version) {
      this.version = model.version;
      for (const { label, piece } of entries) if (piece && label.say(piece.words)) changed = true;
      const standings = entries.map(({ item }) => model.standing(item));
      if (standings.join() !== this.standings) {
        changed = true;
        this.standings = standings.join();
        entries.forEach(({ label: { element } }, i) => {
          element.dataset.standing = standings[i];
          if (element.role) element.ariaPressed = String(standings[i] === "selected");
        });
      }
    }
    if (changed) this.place(camera);
    return changed;
  }

  private entryOf(part: string): Entry | undefined {
    const piece = this.model.pieceOf(part);
    return this.entries.find((entry) => (piece ? entry.piece === piece : entry.item.part === part));
  }

  private add(entry: Entry, name: string): void {
    const { item, label } = entry;
    this.entries.push(entry);
    this.element.append(label.element);
    if (item.tone) label.element.classList.add(`tone-${item.tone}`);
    if (!item.part || this.handles.some(({ part }) => part === item.part)) {
      label.element.ariaHidden = "true";
      return;
    }
    const attributes = { "data-part": item.part, role: "button", tabindex: "-1", "aria-label": name };
    for (const [key, value] of Object.entries(attributes)) label.element.setAttribute(key, value);
    const box = "form" in item ? item.extent : (item.label?.box as Box);
    this.handles.push({ part: item.part, element: label.element, box });
  }

  private place(camera: Camera): void {
    const { model } = this;
    const { scale } = camera.pose;
    const stage = { x: 2, y: 2, w: camera.size.w - 4, h: camera.size.h - 4 };
    this.scenery = [...model.pieces.values()]
      .filter(({ node }) => !holdsOthers(node))
      .map((piece) => skyline(piece, camera))
      .filter((box) => overlap(box, stage) > 0);
    const turn = ({ item, label, piece }: Entry) => {
      const standing = { selected: 0, plain: 10, dimmed: 20 }[model.standing(item)];
      const kind = !piece
        ? 5
        : label.urgent
          ? 0
          : { title: 1, name: holdsOthers(piece.node) ? 3 : 2, small: 4 }[label.rank];
      return standing + kind;
    };
    const wanted = this.entries
      .filter(
        ({ item, label, leastScale }) =>
          scale >= leastScale || label.urgent || model.standing(item) === "selected",
      )
      .sort((a, b) => turn(a) - turn(b));
    const wishes = wanted.map(({ label, item, perches }) => ({
      perches: perches(camera),
      brief: label.brief,
      full: scale >= readoutScale && model.standing(item) !== "dimmed" ? label.full : undefined,
    }));
    const places = new Map(placeLabels(wishes, this.scenery, stage).map((placed, i) => [wanted[i], placed]));
    for (const entry of this.entries) entry.label.place(places.get(entry), camera.toStage(entry.spot));
  }
}

/** The box on the stage round what stands on a part, drawn in a little, as its corners are mostly air. */
function skyline({ made, volume, lot }: Piece, camera: Camera): Box {
  const top = Math.min(volume.top, lot.floor + 28);
  return camera.cover(corners({ box: grow(made.yard, -4), bottom: lot.floor + plinthHeight, top }));
}

/** In front of what stands on a part, or else above or beside it. */
function partPerches(piece: Piece): Entry["perches"] {
  const { lot, made, volume } = piece;
  const front = lot.floor + plinthHeight;
  return (camera) => {
    const [x, z] = middle(made.yard);
    const [sin, cos] = [Math.sin, Math.cos].map((of) => of((camera.pose.yaw * Math.PI) / 180)) as [
      number,
      number,
    ];
    // From the middle of the yard towards the reader, as far as its edge.
    const reach = Math.min(made.yard.w / 2 / Math.abs(sin), made.yard.h / 2 / Math.abs(cos));
    const near = camera.toStage([
      x + sin * reach,
      made.yard === lot.box ? lot.bottom : front,
      z + cos * reach,
    ]);
    const far = camera.toStage([x - sin * reach * 0.6, volume.top, z - cos * reach * 0.6]);
    const whole = camera.cover(corners({ box: lot.box, bottom: lot.floor, top: front }));
    const level = whole.y + whole.h / 2;
    return [
      { at: [near[0], near[1] + 2], pivot: [0.5, 0] },
      { at: [far[0], far[1] - 4], pivot: [0.5, 1] },
      { at: [whole.x + whole.w + 2, level], pivot: [0, 0.5] },
      { at: [whole.x - 2, level], pivot: [1, 0.5] },
    ];
  };
}

/** Where the flat picture has the name of a plate or a group, or else in another corner. */
function holderPerches({ node, lot }: Piece): Entry["perches"] {
  const { x, y, w, h } = lot.box;
  const name = node.marks.find((mark) => mark.kind === "label");
  const inset = node.form === "plate" ? 22 : 13;
  const depths = [y + inset + 2, y + h - inset];
  if ((name?.at[1] ?? 0) > node.box.h / 2) depths.reverse();
  const spots = [x + inset, x + w - inset, x + w / 2].flatMap((left) =>
    depths.map((z) => raise([left, z], lot.floor)),
  );
  return (camera) => {
    const centre = camera.toStage(raise(middle(lot.box), lot.floor));
    return spots.map((spot, i) => {
      const at = camera.toStage(spot);
      return { at, pivot: [i >= 4 ? 0.5 : at[0] < centre[0] ? 0 : 1, 0.5] };
    });
  };
}

/** Beside the top of an arc. A link on the ground has its label where the flat picture does. */
function linkPerches({ layout }: Model, link: Link, spot: Spot): Entry["perches"] {
  const flat = raise(layout.point(middle(link.label?.box as Box)), spot[1]);
  return (camera) => {
    const [x, y] = camera.toStage(spot);
    const beside = (at: Point, pivot: Point) => ({ at, pivot });
    const round = [
      beside([x + 7, y], [0, 0.5]),
      beside([x - 7, y], [1, 0.5]),
      beside([x, y - 6], [0.5, 1]),
      beside([x, y + 6], [0.5, 0]),
    ];
    return layout.isArc(link) ? round : [beside(camera.toStage(flat), [0.5, 0.5]), ...round];
  };
}
