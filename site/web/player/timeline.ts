import { el, svg } from "../dom";
import { firstDifference } from "../live/script";
import { marksOf } from "../trace/log";
import { formatClock, formatSpan, tickStep } from "../trace/time";
import type { Trace } from "../trace/trace";
import type { Player } from "./player";
import type { Run } from "./runs";
import { whenChanged } from "./signal";

const COLUMNS = 400;
const HEIGHT = 30;
const PIXELS_A_MARK = 14;
/** Marks of different kinds that fall on one spot stand side by side, up to this many. */
const MOST_ABREAST = 4;
const PIXELS_A_TICK = 90;

const percent = (share: number) => `${(share * 100).toFixed(3)}%`;

/** The scrubber: the backlog over the whole run, the marks, and the playhead. */
export function createTimeline(player: Player): HTMLElement {
  const { clock } = player;
  const chart = svg("svg", {
    viewBox: `0 0 ${COLUMNS} ${HEIGHT}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  const peak = el("span", { class: "timeline-peak" });
  const future = el("div", { class: "timeline-future" });
  const yours = el("div", { class: "timeline-fork" });
  const followed = el("div", { class: "timeline-followed" });
  const hover = el("span", { class: "timeline-hover", hidden: true });
  const marks = el("div", { class: "timeline-marks" });
  const ticks = el("div", { class: "timeline-ticks", "aria-hidden": "true" });
  const slider = el("input", { type: "range", min: 0, max: 0, step: "any", "aria-label": "Time" });
  const track = el("div", { class: "timeline-track" }, yours, chart, future, followed, peak, slider);
  const element = el("div", { class: "timeline" }, marks, track, ticks, hover);

  // The playhead would run away from under the pointer, so the clock rests during a drag.
  let resume = false;
  slider.addEventListener("pointerdown", () => {
    resume = clock.playing;
    clock.pause();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (resume && !clock.ended) clock.play();
      resume = false;
    });
  }
  slider.addEventListener("input", () => {
    const time = slider.valueAsNumber;
    player.seek(clock.end - time < 1e-6 ? clock.end : Math.round(time * 1000) / 1000);
  });
  track.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = track.getBoundingClientRect();
    const share = Math.max(0, Math.min((clientX - left) / width, 1));
    const backlog = player.run?.trace.metrics.get("backlog")?.at(share * clock.end) ?? 0;
    hover.textContent = `${formatClock(share * clock.end, clock.end)} · ${backlog} on the way`;
    hover.style.left = percent(share);
    hover.style.translate = percent(-share);
    hover.hidden = false;
  });
  track.addEventListener("pointerleave", () => {
    hover.hidden = true;
  });

  let width = 0;
  const draw = whenChanged((run: Run, rival: Run | null, pixels: number) => {
    const { end } = clock;
    const lines = [run, rival].map((shown) => (shown ? backlogOf(shown.trace, end) : []));
    const most = Math.max(1, ...lines.flat());
    chart.replaceChildren(
      ...lines.map((line, i) => svg("path", { class: i ? "is-rival" : "is-own", d: outline(line, most) })),
    );
    peak.textContent = end > 0 ? `backlog, up to ${most.toLocaleString("en-US")}` : "";
    slider.max = String(end);
    place(yours, Math.min(firstDifference(run.script, run.entry.script), end) / end, 1);
    marks.replaceChildren(...markButtons(player, run, rival, pixels));
    const step = tickStep(end, Math.max(2, pixels / PIXELS_A_TICK));
    const count = end > 0 ? Math.floor((end * (1 - 36 / Math.max(pixels, 100))) / step) + 1 : 0;
    ticks.replaceChildren(
      ...Array.from({ length: count }, (_, i) => {
        const tick = el("span", {}, formatSpan(i * step));
        tick.style.left = percent((i * step) / end);
        return tick;
      }),
    );
  });
  const refresh = () => {
    const { run, rival, history } = player;
    if (run) draw(run, rival, width);
    place(followed, (history?.start ?? 0) / clock.end, (history?.end ?? 0) / clock.end);
  };
  player.changed.listen(refresh);
  new ResizeObserver(() => {
    width = track.clientWidth;
    refresh();
  }).observe(track);

  clock.moved.listen(() => {
    future.style.translate = percent(clock.time / (clock.end || 1));
  });
  clock.read.listen(() => {
    slider.value = String(clock.time);
    // A screen reader would speak each new text, so a moving playhead keeps the old one.
    if (!clock.playing) slider.ariaValueText = `${formatSpan(clock.time)} of ${formatSpan(clock.end)}`;
  });
  return element;
}

function place(band: HTMLElement, from: number, to: number): void {
  band.hidden = !(to > from);
  band.style.left = percent(from || 0);
  band.style.width = percent(to - from || 0);
}

/** The highest backlog in each column. */
function backlogOf(trace: Trace, end: number): number[] {
  const { times = [], values = [] } = trace.metrics.get("backlog") ?? {};
  let next = 0;
  let level = 0;
  return Array.from({ length: COLUMNS }, (_, column) => {
    let most = level;
    for (; (times[next] ?? Infinity) <= ((column + 1) * end) / COLUMNS; next++) {
      level = Number(values[next]);
      most = Math.max(most, level);
    }
    return most;
  });
}

function outline(levels: readonly number[], most: number): string {
  const points = levels.map(
    (level, i) => `L${i + 0.5} ${(HEIGHT - (level / most) * (HEIGHT - 3)).toFixed(1)}`,
  );
  return levels.length > 0 ? `M-2 ${HEIGHT + 2}${points.join("")}H${COLUMNS + 2}V${HEIGHT + 2}` : "";
}

function markButtons(player: Player, run: Run, rival: Run | null, pixels: number): HTMLElement[] {
  const { end } = player.clock;
  const gap = (end * PIXELS_A_MARK) / pixels;
  const ours = new Set(run.trace.log.filter((note) => note.mark).map(({ time, text }) => `${time} ${text}`));
  const theirs = (rival?.trace.log ?? [])
    .filter(({ mark, time, text }) => mark && !ours.has(`${time} ${text}`))
    .map((note) => ({ ...note, text: `In B: ${note.text}` }));
  let free = 0;
  return marksOf([...run.trace.log, ...theirs], gap).flatMap((notes) => {
    const [{ time, mark }] = notes;
    const spot = Math.min(Math.max(time, free), end);
    if (spot - time > (MOST_ABREAST - 1) * gap) return [];
    free = spot + gap;
    const lines = notes.slice(0, 3).map((note) => `${formatClock(note.time, end)}: ${note.text}`);
    const last = notes.at(-1)?.time ?? time;
    if (notes.length > 3) lines.push(`and ${notes.length - 3} more, up to ${formatClock(last, end)}`);
    const button = el("button", {
      type: "button",
      class: `timeline-mark mark-${mark}`,
      "data-mark": mark,
      "aria-label": lines.join("\n"),
      title: lines.join("\n"),
      onclick: () => player.stopAt(time),
    });
    button.style.left = percent(spot / end);
    const stream = el("div", { class: `timeline-stream mark-${mark}` });
    place(stream, spot / end, last / end);
    return [stream, button];
  });
}
