import { el } from "../dom";
import { createLegend } from "../stage2d/legend";
import { ICONS, iconButton, menu, textButton } from "./controls";
import { layersOf } from "./parts";
import type { Player } from "./player";
import type { Run, System } from "./runs";
import { whenChanged } from "./signal";
import type { Stages } from "./stages";

export const ZOOM_STEP = 1.3;

/** The buttons in the corner of the stage: zoom, the legend and the display options. */
export function createStageTools(player: Player, stages: Stages): HTMLElement {
  const legend = el("div");
  const layers = el("div");
  const skip = checkbox("Skip quiet stretches", "Hurry on while nothing moves", (on) =>
    player.go({ skip: on }, { replace: true }),
  );
  const amount = el("input", { type: "range", min: 0, max: 1, step: 0.05 });
  amount.addEventListener("input", () => player.go({ explode: amount.valueAsNumber }, { replace: true }));
  const explode = el("label", { class: "control" }, "Exploded view", amount);

  const showLegend = whenChanged((system: System) => legend.replaceChildren(createLegend(system.scene)));
  let boxes = new Map<string, HTMLInputElement>();
  const listLayers = whenChanged(({ system, trace }: Run) => {
    const present = layersOf(system.scene).filter(({ setting }) =>
      trace.settings.get(setting)?.values.includes("true"),
    );
    const rows = present.map(({ setting, nodes }) => {
      const group = system.declarations.settings.find(({ key }) => key === setting)?.group ?? setting;
      const names = [...new Set(nodes.map((node) => node.label))].join(", ");
      const row = checkbox(`Hide the ${group.toLowerCase()}`, names, (on) => {
        const others = player.state.hide.filter((key) => key !== setting);
        player.go({ hide: on ? [...others, setting] : others }, { replace: true });
      });
      return { setting, ...row };
    });
    boxes = new Map(rows.map(({ setting, input }) => [setting, input]));
    layers.replaceChildren(...rows.map((row) => row.element));
  });
  const refresh = () => {
    const { run, state } = player;
    if (!run) return;
    showLegend(run.system);
    listLayers(run);
    for (const [setting, input] of boxes) input.checked = state.hide.includes(setting);
    skip.input.checked = state.skip;
    amount.value = String(state.explode);
    explode.hidden = !stages.can("setExplode");
  };
  player.changed.listen(refresh);
  stages.replaced.listen(refresh);

  const opener = (label: string) => textButton(label, () => undefined, "quiet");
  return el(
    "div",
    { class: "panel stage-tools", role: "group", "aria-label": "Diagram" },
    iconButton(ICONS.plus, "Zoom in", () => stages.zoomBy(ZOOM_STEP)),
    iconButton(ICONS.minus, "Zoom out", () => stages.zoomBy(1 / ZOOM_STEP)),
    iconButton(ICONS.fit, "Fit the diagram", () => stages.focus([])),
    menu(opener("Legend"), "Legend", legend),
    menu(opener("Display"), "Display options", layers, skip.element, explode),
  );
}

function checkbox(label: string, detail: string, change: (on: boolean) => void) {
  const input = el("input", { type: "checkbox", role: "switch", class: "switch" });
  input.addEventListener("change", () => change(input.checked));
  const text = el("span", {}, label, el("small", {}, detail));
  return { input, element: el("label", { class: "control control-row" }, text, input) };
}
