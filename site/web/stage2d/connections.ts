// The lines from the members of a pool to the brokers that they are pinned to.

import { svg } from "../dom";
import { add, type Layers, line } from "../scene/paint";
import type { Route } from "../scene/route";
import type { Connections } from "../scene/scene";
import { showLayers } from "./layers";
import { Swing } from "./swing";

export class ConnectionsPicture {
  readonly element = svg("g", { class: "sc-connections" });
  readonly swing: Swing;

  /** `routes` lead from the pool to each target. */
  constructor(
    readonly connections: Connections,
    pool: string,
    routes: readonly (Route | undefined)[],
  ) {
    this.swing = new Swing(pool, routes, connections.spread, (lanes) => {
      const layers: Layers = new Map();
      for (const { look, points } of lanes) add(layers, look, line(points));
      showLayers(this.element, layers);
    });
  }
}
