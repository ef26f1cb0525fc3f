import { naturalSpeed } from "./pace";
import type { Trace } from "./trace";

/** From this speed, a story of a few seconds is over before it can be seen. */
const TOO_FAST = 5;
/** In seconds of the run. */
const BEFORE_A_CAUSE = 1;
const AFTER_A_CAUSE = 12;
const MOST_CAUSES = 6;

/** Gives the speed at each moment for a reader who has chosen none. */
export type Tempo = (time: number) => number;

/** A run that must hurry through hours still plays its start, and what follows each of its `causes`, at 1×. */
export function naturalTempo(trace: Trace, causes: readonly number[]): Tempo {
  const speed = naturalSpeed(trace);
  if (speed < TOO_FAST) return () => speed;
  const slow = [0, ...causes.slice(0, MOST_CAUSES)];
  return (time) => (slow.some((at) => at - BEFORE_A_CAUSE <= time && time < at + AFTER_A_CAUSE) ? 1 : speed);
}
