// Times as people write and read them. All are in seconds.

const MINUTE = 60;
const HOUR = 3600;
export const DAY = 86400;

const UNITS: Readonly<Record<string, number>> = {
  us: 1e-6,
  ms: 0.001,
  s: 1,
  m: MINUTE,
  min: MINUTE,
  h: HOUR,
  d: DAY,
};

/** Reads `250ms`, `1h30m` or a bare number of seconds. It returns null for anything else. */
export function parseTime(text: string): number | null {
  const compact = text.toLowerCase().replaceAll(" ", "");
  if (/^(\d+(\.\d*)?|\.\d+)$/.test(compact)) return finite(Number(compact));
  const pieces = [...compact.matchAll(/(\d+(?:\.\d+)?)(us|ms|min|[smhd])/gy)];
  if (pieces.length === 0 || pieces.map(([piece]) => piece).join("") !== compact) return null;
  const total = pieces.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (UNITS[unit] ?? 0), 0);
  return finite(Math.round(total * 1e6) / 1e6);
}

function finite(seconds: number): number | null {
  return Number.isFinite(seconds) ? seconds : null;
}

/** Rounds to the millisecond, which is all that a trace can tell apart. */
export function toMillisecond(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}

/** A moment on the clock of a run that lasts `span`: `21.5 s`, `12:05.3`, `3:20:07` or `2 d 03:20:07`. */
export function formatClock(time: number, span: number, decimals = span < HOUR ? 1 : 0): string {
  const scale = 10 ** decimals;
  // Rounding down keeps the clock from showing a moment whose records have not happened yet.
  const shown = Math.floor(time * scale + 1e-6) / scale;
  if (span < 5 * MINUTE) return `${shown.toFixed(decimals)} s`;
  const seconds = (shown % MINUTE).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  const two = (amount: number) => String(Math.floor(amount)).padStart(2, "0");
  if (span < HOUR) return `${Math.floor(shown / MINUTE)}:${seconds}`;
  const rest = `${two((shown % HOUR) / MINUTE)}:${seconds}`;
  if (span < 2 * DAY) return `${Math.floor(shown / HOUR)}:${rest}`;
  return `${Math.floor(shown / DAY)} d ${two((shown % DAY) / HOUR)}:${rest}`;
}

/** A length of time in its two largest units: `250 ms`, `1.5 s`, `2 min 5 s`, `3 d 4 h`. */
export function formatSpan(span: number): string {
  const milliseconds = Math.round(span * 1000);
  if (milliseconds === 0) return "0 s";
  if (milliseconds < 1000) return `${milliseconds} ms`;
  if (span < 2 * MINUTE) return `${Number(span.toFixed(2))} s`;
  const [large, small, largeName, smallName] =
    span < HOUR
      ? [MINUTE, 1, "min", "s"]
      : span < 2 * DAY
        ? [HOUR, MINUTE, "h", "min"]
        : [DAY, HOUR, "d", "h"];
  const rounded = Math.round(span / small) * small;
  const rest = (rounded % large) / small;
  return `${Math.floor(rounded / large)} ${largeName}${rest ? ` ${rest} ${smallName}` : ""}`;
}

export const TICK_STEPS = [
  ...[0.001, 0.01, 0.1, 0.5, 1, 2, 5, 10, 20, 30],
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 5, 10].map((count) => count * DAY),
];

/** A round distance between ticks that puts at most `most` of them on `span`. */
export function tickStep(span: number, most: number): number {
  return TICK_STEPS.find((step) => span / step <= most) ?? 30 * DAY;
}
