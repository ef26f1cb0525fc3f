// What the shapes and colours of a scene mean. It needs stage2d.css.

import { el, svg } from "../dom";
import { type Layers, paintCells, square } from "../scene/paint";
import type { Scene } from "../scene/scene";
import { showLayers } from "./layers";

function swatch(layers: Layers, tone = "message"): SVGSVGElement {
  const group = svg("g", { class: `tone-${tone}` });
  showLayers(group, layers);
  return svg("svg", { class: "scene scene-swatch", viewBox: "-8 -8 16 16", "aria-hidden": "true" }, group);
}

/** The mark of a token, as high as a line of text. */
export function tokenMark(scene: Scene, token: string): SVGSVGElement {
  const name = token === "ask" ? "sc-ask" : "sc-cube";
  return swatch(new Map([[name, `M0 0${scene.shapes[token] ?? scene.shapes.event}`]]), token);
}

const cell = { x: -6.5, y: -6.5, w: 13, h: 13 };

function member(state: string, more = {}, tone?: string): SVGSVGElement {
  return swatch(paintCells([cell], [{ state, pin: 0, load: 0, failed: false, ...more }]), tone);
}

function cube(look: string, tone: string): SVGSVGElement {
  return swatch(new Map([[`sc-cube ${look}`, square({ x: -4, y: -4, w: 8, h: 8 })]]), tone);
}

type Entry = readonly [mark: SVGSVGElement, text: string];

/** Lists only what the scene can show. */
export function createLegend(scene: Scene): HTMLElement {
  const view = scene.views[0];
  const has = (form: string) => view?.nodes.some((node) => node.form === form) ?? false;
  const only = (condition: boolean | undefined, ...entries: Entry[]) => (condition ? entries : []);
  const pins = (view?.connections[0]?.targets ?? []).map((id, i): Entry => {
    const label = view?.nodes.find((node) => node.id === id)?.label;
    return [swatch(new Map([["sc-pin", "M-7-3H7M-7 0H7M-7 3H7"]]), `pin-${i + 1}`), `Pinned to ${label}`];
  });
  const sections: [string, Entry[]][] = [
    [
      "On the move",
      [
        ...scene.legend.map(({ token, text }): Entry => [tokenMark(scene, token), text]),
        ...only(
          view?.links.some((link) => link.ask),
          [tokenMark(scene, "ask"), "An ask for work (pull)"],
        ),
      ],
    ],
    [
      "Stored",
      [
        ...only(
          has("queue"),
          [cube("", "event"), "Visible in a queue"],
          [cube("is-dim", "event"), "In flight"],
          [cube("is-hollow", "event"), "Delayed"],
        ),
        ...only(has("broker"), [cube("", "message"), "On a broker"], [cube("", "copy"), "Mirror copy"]),
        ...only(
          has("database"),
          [cube("", "sql"), "Row"],
          [cube("is-hollow", "sql"), "Row not yet replicated"],
        ),
        [cube("", "dead"), "Dead letter"],
      ],
    ],
    [
      "Pool members",
      only(
        has("pool"),
        [member("idle"), "Idle"],
        [member("busy"), "Working"],
        [member("waiting"), "Waiting for an answer"],
        [member("busy", { load: 2 }, "request"), "A dot for each request"],
        [member("starting", {}, "request"), "Starting"],
        [member("standby"), "On standby"],
        [member("idle", { failed: true }), "Just failed"],
      ),
    ],
    ["Connections", pins],
  ];
  const lists = sections
    .filter(([, entries]) => entries.length > 0)
    .map(([title, entries]) =>
      el(
        "div",
        {},
        el("p", { class: "eyebrow" }, title),
        el("ul", { "aria-label": title }, ...entries.map(([mark, text]) => el("li", {}, mark, text))),
      ),
    );
  return el("div", { class: "scene-legend" }, ...lists);
}
