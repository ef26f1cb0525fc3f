import { el, svg } from "../dom";
import { firstDifference } from "../live/script";
import { marksOf } from "../trace/log";
import type { Ruler } from "../trace/ruler";
import { formatClock, formatSpan } from "../trace/time";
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
const PIXELS_A_LABEL = 44;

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
  const slider = el("input", { type: "range", min: 0, max: 1, value: 0, step: "any", "aria-label": "Time" });
  const track = el("div", { class: "timeline-track" }, yours, chart, future, peak, followed, slider);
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
    const time = player.ruler.timeAt(slider.valueAsNumber);
    player.seek(clock.end - time < 1e-6 ? clock.end : Math.round(time * 1000) / 1000);
  });
  track.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = track.getBoundingClientRect();
    const share = Math.max(0, Math.min((clientX - left) / width, 1));
    const time = player.ruler.timeAt(share);
    const backlog = player.run?.trace.metrics.get("backlog")?.at(time) ?? 0;
    hover.textContent = `${formatClock(time, clock.end)} · ${backlog} on the way`;
    hover.style.left = percent(share);
    hover.style.translate = percent(-share);
    hover.hidden = false;
  });
  track.addEventListener("pointerleave", () => {
    hover.hidden = true;
  });

  let width = 0;
  const draw = whenChanged((run: Run, rival: Run | null, ruler: Ruler, pixels: number) => {
    const { end } = clock;
    const lines = [run, rival].map((shown) => (shown ? backlogOf(shown.trace, ruler) : []));
    const most = Math.max(1, ...lines.flat());
    chart.replaceChildren(
      ...lines.map((line, i) => svg("path", { class: i ? "is-rival" : "is-own", d: outline(line, most) })),
    );
    peak.textContent = end > 0 ? `backlog, up to ${most.toLocaleString("en-US")}` : "";
    if (ruler.bent) peak.prepend(el("span", { class: "wide-only" }, "waits drawn shorter · "));
    place(yours, end > 0 ? ruler.share(firstDifference(run.script, run.entry.script)) : 1, 1);
    marks.replaceChildren(...markButtons(player, run, rival, ruler, PIXELS_A_MARK / pixels));
    ticks.replaceChildren(
      ...ruler.ticks(PIXELS_A_TICK / pixels, PIXELS_A_LABEL / pixels).map((time) => {
        const tick = el("span", {}, formatSpan(time));
        tick.style.left = percent(ruler.share(time));
        return tick;
      }),
    );
  });
  const refresh = () => {
    const { run, rival, history, ruler } = player;
    if (run) draw(run, rival, ruler, Math.max(width, PIXELS_A_TICK));
    place(followed, ruler.share(history?.start ?? 0), ruler.share(history?.end ?? 0));
  };
  player.changed.listen(refresh);
  new ResizeObserver(() => {
    width = track.clientWidth;
    refresh();
  }).observe(track);

  clock.moved.listen(() => {
    future.style.translate = percent(player.ruler.share(clock.time));
  });
  clock.read.listen(() => {
    slider.value = String(player.ruler.share(clock.time));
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
function backlogOf(trace: Trace, ruler: Ruler): number[] {
  const { times = [], values = [] } = trace.metrics.get("backlog") ?? {};
  let next = 0;
  let level = 0;
  return Array.from({ length: COLUMNS }, (_, column) => {
    let most = level;
    const until = ruler.timeAt((column + 1) / COLUMNS);
    for (; (times[next] ?? Infinity) <= until; next++) {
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

/** `gap` is the width of a mark, as a share of the line. */
function markButtons(player: Player, run: Run, rival: Run | null, ruler: Ruler, gap: number): HTMLElement[] {
  const { end } = player.clock;
  const ours = new Set(run.trace.log.filter((note) => note.mark).map(({ time, text }) => `${time} ${text}`));
  const theirs = (rival?.trace.log ?? [])
    .filter(({ mark, time, text }) => mark && !ours.has(`${time} ${text}`))
    .map((note) => ({ ...note, text: `In B: ${note.text}` }));
  let free = 0;
  return marksOf([...run.trace.log, ...theirs], ruler, gap).flatMap((notes) => {
    const [{ time, mark }] = notes;
    const spot = Math.min(Math.max(ruler.share(time), free), 1);
    if (spot - ruler.share(time) > (MOST_ABREAST - 1) * gap) return [];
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
    button.style.left = percent(spot);
    const stream = el("div", { class: `timeline-stream mark-${mark}` });
    place(stream, spot, ruler.share(last));
    return [stream, button];
  });
}
