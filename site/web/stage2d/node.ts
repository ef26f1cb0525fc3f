// One box of the diagram, and the marks that show its state.

import { svg } from "../dom";
import { whenChanged } from "../player/signal";
import { holds } from "../scene/arrange";
import { berth, cellBoxes, rowBoxes } from "../scene/grid";
import { membersOf, paintBar, paintCells, paintStock, readoutText, stockOf } from "../scene/paint";
import type { Box, Mark, Node, Point, Readings } from "../scene/scene";
import { showLayers, toneClass } from "./layers";
import { Witness } from "./witness";

const tags = { shape: "path", bar: "path", label: "text", readout: "text", cubes: "g", cells: "g" } as const;

export class NodePicture {
  readonly element: SVGGElement;
  /** The cells of a pool or the rows of a queue, from the corner of its box. */
  private cells: readonly Box[] = [];
  private states: readonly string[] = [];
  private failed: readonly number[] = [];
  /** Most frames change few gauges, so a mark is painted again only when what it reads differs. */
  private readonly painters: { witness: Witness; paint: (readings: Readings) => void }[] = [];
  down = false;

  constructor(
    readonly node: Node,
    readonly parent: NodePicture | undefined,
  ) {
    this.element = svg("g", {
      class: `sc-node form-${node.form}${toneClass(node.tone)}`,
      transform: `translate(${node.box.x} ${node.box.y})`,
    });
    for (const mark of node.marks) {
      const element = this.build(mark);
      this.element.append(element);
      if (!mark.if) continue;
      this.watch(
        (readings) => holds(mark.if, readings, node.shows),
        (shown) => element.setAttribute("display", shown ? "inline" : "none"),
      );
    }
  }

  /** `failed` lists the members that failed a moment ago; 0 is the part itself. Parents go first. */
  update(readings: Readings, failed: readonly number[]): void {
    const down = Boolean(this.parent?.down || readings.gauge(this.node.shows, "down"));
    if (down !== this.down) this.element.classList.toggle("is-down", down);
    this.down = down;
    if (failed.join() !== this.failed.join()) {
      this.failed = failed;
      this.element.classList.toggle("is-failing", failed.includes(0));
      for (const { witness } of this.painters) witness.forget();
    }
    for (const { witness, paint } of this.painters) witness.repaint(readings, paint);
  }

  /** A member's cell in the scene. Members past the last cell share the cells in turn. */
  cell(member: number): Box | undefined {
    const cell = member > 0 ? this.cells[(member - 1) % this.cells.length] : undefined;
    return cell && { ...cell, x: cell.x + this.node.box.x, y: cell.y + this.node.box.y };
  }

  /** Where the token of a member rests, if the member has a cell. */
  berth(member: number, from: Point | undefined): Point | undefined {
    const cell = this.cell(member);
    return cell && from && berth(cell, from);
  }

  /** The members whose cells are not empty, or those in one state. */
  members(state?: string): number[] {
    return this.states.flatMap((each, i) => (each && (!state || each === state) ? [i + 1] : []));
  }

  /** The member under a point of the scene, or 0. */
  memberAt([x, y]: Point): number {
    const covers = (cell?: Box) =>
      cell && x >= cell.x && x <= cell.x + cell.w && y >= cell.y && y <= cell.y + cell.h;
    return this.members().find((member) => covers(this.cell(member))) ?? 0;
  }

  private build(mark: Mark): SVGElement {
    const gauge = (readings: Readings, key: string) => readings.gauge(this.node.shows, key) ?? 0;
    const element = svg(tags[mark.kind], { class: mark.class });
    if ("at" in mark) {
      element.setAttribute("x", String(mark.at[0]));
      element.setAttribute("y", String(mark.at[1]));
    }
    switch (mark.kind) {
      case "shape":
        element.setAttribute("d", mark.d);
        break;
      case "label":
        element.textContent = mark.text;
        break;
      case "readout": {
        const content = element.appendChild(new Text());
        this.watch(
          (readings) => readoutText(mark, (key) => gauge(readings, key)),
          (text) => content.replaceData(0, content.length, text),
        );
        break;
      }
      case "bar":
        this.watch(
          (readings) => paintBar(mark.box, +gauge(readings, mark.gauge), +gauge(readings, mark.max)),
          (d) => element.setAttribute("d", d),
        );
        break;
      case "cubes":
        this.watch(
          (readings) => stockOf(mark, readings, this.node.shows),
          (stock) => {
            this.cells = rowBoxes(mark, stock.length);
            this.states = this.cells.map(() => "row");
            showLayers(element, paintStock(mark, stock));
          },
        );
        break;
      case "cells":
        this.watch(
          (readings) => membersOf(readings, this.node.shows, this.failed),
          (members) => {
            this.cells = cellBoxes(mark.box, members.length);
            this.states = members.map((member) => member.state);
            showLayers(element, paintCells(this.cells, members));
          },
        );
    }
    return element;
  }

  private watch<T>(read: (readings: Readings) => T, show: (value: T) => void): void {
    const showNew = whenChanged(show);
    this.painters.push({ witness: new Witness(), paint: (readings) => showNew(read(readings)) });
  }
}
