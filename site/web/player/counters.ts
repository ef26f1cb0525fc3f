import { el } from "../dom";
import type { Variable } from "../trace/trace";
import { setText } from "./controls";
import { formatValue, groupBy } from "./format";
import type { Run } from "./runs";
import type { Section } from "./side-panel";
import { whenChanged } from "./signal";

/** One line of the counters. Metrics that share a label show as "1 / 2 / 3". */
export interface Counter {
  readonly label: string;
  readonly group: string;
  readonly doc: string;
  readonly unit: string;
  readonly names: readonly string[];
  /** Whether the system offers it as a counter, and not only as a result. */
  readonly main: boolean;
}

export function countersOf({ system, trace }: Run): Counter[] {
  const metrics = system.declarations.metrics.filter(({ name }) => trace.metrics.has(name));
  return [...groupBy(metrics, ({ counter, name }) => counter ?? name).values()].flatMap((shared) =>
    shared.slice(0, 1).map(({ counter, label, group, doc, unit = "" }) => ({
      label: counter ?? label,
      group,
      doc,
      unit,
      names: shared.map(({ name }) => name),
      main: counter !== undefined,
    })),
  );
}

export function counterText(
  { names, unit }: Counter,
  metrics: ReadonlyMap<string, Variable>,
  time: number,
): string {
  const values = names.map((name) => metrics.get(name)?.at(time));
  const suffix = unit === "s" && typeof values[0] === "number" ? " s" : "";
  return values.map(formatValue).join(" / ") + suffix;
}

export function countersSection(): Section {
  const main = el("div");
  const others = el("div");
  const more = el("details", { class: "panel-section" }, el("summary", {}, "Other results"), others);
  let cells: { counter: Counter; value: HTMLElement }[] = [];

  const lists = (counters: readonly Counter[]) =>
    [...groupBy(counters, ({ group }) => group)].map(([group, members]) => {
      const rows = members.map((counter) => {
        const value = el("dd", { "data-metric": counter.names.join(" ") });
        cells.push({ counter, value });
        return el("div", { title: counter.doc }, el("dt", {}, counter.label), value);
      });
      return el(
        "div",
        { class: "panel-section" },
        el("h3", { class: "eyebrow" }, group),
        el("dl", { class: "readings" }, rows),
      );
    });
  const build = whenChanged((run: Run) => {
    const counters = countersOf(run);
    cells = [];
    main.replaceChildren(...lists(counters.filter((counter) => counter.main)));
    others.replaceChildren(...lists(counters.filter((counter) => !counter.main)));
  });
  let refresh = () => {};
  more.addEventListener("toggle", () => refresh());
  const section: Section = {
    element: el("div", {}, main, more),
    show(run, time) {
      refresh = () => section.show(run, time);
      build(run);
      for (const { counter, value } of cells) {
        if (!counter.main && !more.open) continue;
        const text = counterText(counter, run.trace.metrics, time);
        setText(value, text);
        value.classList.toggle("is-zero", /^0( \/ 0)*$/.test(text));
      }
    },
  };
  return section;
}
