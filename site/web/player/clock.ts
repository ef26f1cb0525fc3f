import type { Pace } from "../trace/pace";
import { Signal } from "./signal";

/** A longer gap between frames is a stall or a hidden tab. The run does not jump to make up for it. */
const LONGEST_FRAME = 0.25;
const MILLISECONDS_BETWEEN_READINGS = 125;

export const reducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Owns the playhead. It asks for animation frames only while it moves. */
export class Clock {
  /** The playhead has moved. */
  readonly moved = new Signal();
  /** Like `moved`, but only a few times a second while playing: often enough for text. */
  readonly read = new Signal();
  /** It has started, stopped or jumped. */
  readonly switched = new Signal();

  /** Whether it last stopped because it played to the end, and not because the reader stopped it. */
  ranOut = false;

  #time = 0;
  #end = 0;
  #ceiling = Infinity;
  #playing = false;
  #pace: Pace | undefined;
  #request = 0;
  #lastFrame: number | undefined;
  #lastReading = 0;

  get time(): number {
    return this.#time;
  }

  get end(): number {
    return this.#end;
  }

  /** The moment at which it waits, or Infinity. */
  get ceiling(): number {
    return this.#ceiling;
  }

  get playing(): boolean {
    return this.#playing;
  }

  get ended(): boolean {
    return this.#time >= this.#end;
  }

  get skipping(): boolean {
    return this.#playing && (this.#pace?.skipping(this.#time) ?? false);
  }

  /** Where the playhead will be after this many seconds of playing. */
  ahead(seconds: number): number {
    return this.#pace?.advance(this.#time, seconds) ?? this.#time;
  }

  /** Takes a new run or a new pace. It tells nobody, since the caller has more to change. */
  wind(pace: Pace, end: number, time = this.#time): void {
    this.#pace = pace;
    this.#end = end;
    this.#time = Math.min(time, end);
  }

  /** Makes a playing clock wait at `time`, while what comes after it is worked out. Infinity lets it go on. */
  waitAt(time: number): void {
    this.#ceiling = time;
  }

  seek(time: number): void {
    this.#time = Math.max(0, Math.min(time, this.#end));
    if (this.ended) this.#stop();
    this.#announce();
  }

  play(): void {
    if (this.ended) this.#time = 0;
    this.#playing = true;
    this.#request ||= requestAnimationFrame(this.#frame);
    this.#announce();
  }

  pause(): void {
    this.#stop();
    this.#announce();
  }

  stopAt(time: number): void {
    this.#stop();
    this.seek(time);
  }

  toggle(): void {
    if (this.#playing) this.pause();
    else this.play();
  }

  #stop(): void {
    cancelAnimationFrame(this.#request);
    this.#playing = false;
    this.#request = 0;
    this.#lastFrame = undefined;
    // A link holds whole milliseconds, and must give the very moment that is on the screen.
    this.#time = Math.floor(this.#time * 1000 + 1e-6) / 1000;
  }

  #announce(): void {
    this.ranOut = false;
    this.moved.send();
    this.read.send();
    this.switched.send();
  }

  readonly #frame = (now: number): void => {
    this.#request = requestAnimationFrame(this.#frame);
    const seconds = Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_FRAME);
    this.#lastFrame = now;
    if (this.#time >= this.#ceiling) return;
    this.#time = Math.min(this.ahead(seconds), this.#end, this.#ceiling);
    if (this.ended && this.#ceiling === Infinity) {
      this.pause();
      this.ranOut = true;
      return;
    }
    this.moved.send();
    if (now - this.#lastReading < MILLISECONDS_BETWEEN_READINGS) return;
    this.#lastReading = now;
    this.read.send();
  };
}
