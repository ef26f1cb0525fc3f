// The lines from the members of a pool to the brokers that they are pinned to.

import { svg } from "../dom";
import { maxCells } from "../scene/grid";
import { type Lane, layLanes } from "../scene/lane";
import { add, type Layers, line } from "../scene/paint";
import { mix, type Route } from "../scene/route";
import type { Connections, Readings } from "../scene/scene";
import { showLayers } from "./layers";
import { Tween } from "./tween";

export class ConnectionsPicture {
  readonly element = svg("g", { class: "sc-connections" });
  /** Where each member's line was last drawn. It outlives a drop, so that the new line swings from there. */
  private readonly drawn = new Map<number, Lane>();
  private readonly tween = new Tween();
  private pins = "";

  /** `routes` lead from the pool to each target. */
  constructor(
    readonly connections: Connections,
    private readonly pool: string,
    private readonly routes: readonly (Route | undefined)[],
  ) {}

  update(readings: Readings): void {
    const pins = Array.from(
      { length: Math.min(Number(readings.gauge(this.pool, "size") ?? 0), maxCells) },
      (_, i) => Number(readings.gauge(this.pool, "pin", i + 1) ?? 0),
    );
    if (pins.join() === this.pins) return;
    this.pins = pins.join();
    const lanes = layLanes(this.routes, pins, this.connections.spread);
    const before = new Map(this.drawn);
    const swings = lanes.some((lane) => (before.get(lane.member)?.pin ?? lane.pin) !== lane.pin);
    this.tween.run(swings || this.tween.running ? 500 : 0, (share) => {
      const layers: Layers = new Map();
      for (const lane of lanes) {
        const old = before.get(lane.member)?.points;
        const points =
          old?.length === lane.points.length
            ? lane.points.map((point, i) => mix(old[i] ?? point, point, share))
            : lane.points;
        this.drawn.set(lane.member, { ...lane, points });
        add(layers, lane.look, line(points));
      }
      showLayers(this.element, layers);
    });
  }

  dispose(): void {
    this.tween.stop();
  }
}
