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
type Swatches = Readonly<Record<string, () => SVGSVGElement>>;

const stored: Swatches = {
  visible: () => cube("", "event"),
  inFlight: () => cube("is-dim", "event"),
  delayed: () => cube("is-hollow", "event"),
  blocked: () => swatch(new Map([["sc-row is-blocked", square({ x: -7, y: -4, w: 14, h: 8 })]])),
  held: () => cube("", "message"),
  copy: () => cube("", "copy"),
  row: () => cube("", "sql"),
  behind: () => cube("is-hollow", "sql"),
  dead: () => cube("", "dead"),
};

export function createLegend(scene: Scene): HTMLElement {
  const { nodes = [], links = [], connections = [] } = scene.views[0] ?? {};
  const tone = nodes.find((node) => node.form === "pool")?.tone;
  const members: Swatches = {
    idle: () => member("idle"),
    busy: () => member("busy", {}, tone),
    waiting: () => member("waiting"),
    load: () => member("busy", { load: 2 }, "request"),
    starting: () => member("starting", {}, "request"),
    stopping: () => member("stopping"),
    standby: () => member("standby"),
    failed: () => member("idle", { failed: true }),
  };
  const looks = (swatches: Swatches) =>
    (scene.looks ?? []).flatMap(({ look, text }): Entry[] => {
      const draw = swatches[look];
      return draw ? [[draw(), text]] : [];
    });
  const tokens = scene.legend.map(({ token, text }): Entry => [tokenMark(scene, token), text]);
  if (links.some((link) => link.ask)) tokens.push([tokenMark(scene, "ask"), "An ask for work (pull)"]);
  const pins = (connections[0]?.targets ?? []).map((id, i): Entry => {
    const label = nodes.find((node) => node.id === id)?.label;
    return [swatch(new Map([["sc-pin", "M-7-3H7M-7 0H7M-7 3H7"]]), `pin-${i + 1}`), `Pinned to ${label}`];
  });
  const sections: [string, Entry[]][] = [
    ["On the move", tokens],
    ["Stored", looks(stored)],
    ["Workers", looks(members)],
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
