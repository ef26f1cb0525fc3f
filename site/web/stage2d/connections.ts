// The lines from the members of a pool to the brokers that they are pinned to.

import { svg } from "../dom";
import { maxCells } from "../scene/grid";
import { add, type Layers, line } from "../scene/paint";
import { mix, type Route } from "../scene/route";
import type { Connections, Point, Readings } from "../scene/scene";
import { showLayers } from "./layers";
import { Tween } from "./tween";

interface Lane {
  readonly member: number;
  readonly pin: number;
  readonly points: readonly Point[];
}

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
    const size = Math.min(Number(readings.gauge(this.pool, "size") ?? 0), maxCells);
    const pins = Array.from({ length: size }, (_, i) => Number(readings.gauge(this.pool, "pin", i + 1) ?? 0));
    if (pins.join() === this.pins) return;
    this.pins = pins.join();
    const lanes = this.lay(pins);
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
        add(layers, `sc-pin tone-pin-${lane.pin}`, line(points));
      }
      showLayers(this.element, layers);
    });
  }

  dispose(): void {
    this.tween.stop();
  }

  /** Lanes run side by side, sorted by pin so that none cross, and gather on the last link. */
  private lay(pins: readonly number[]): Lane[] {
    const groups = this.routes.map((_, i) =>
      pins.flatMap((pin, member) => (pin === i + 1 ? [member + 1] : [])),
    );
    const count = groups.flat().length;
    const pitch = Math.min(3.5, this.connections.spread / count);
    let lane = 0;
    return groups.flatMap((members, target) => {
      const route = this.routes[target];
      if (!route) return [];
      const fan = route.links.at(-1)?.points.length ?? 0;
      const first = route.points.length - fan;
      return members.map((member, i) => {
        const apart = (lane++ - (count - 1) / 2) * pitch;
        const gathered = (i - (members.length - 1) / 2) * pitch;
        const points = route.points.map(([x, y], n): Point => {
          return [x, y + apart + ((gathered - apart) * Math.max(0, n - first)) / (fan - 1)];
        });
        return { member, pin: target + 1, points };
      });
    });
  }
}
