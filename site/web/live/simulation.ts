// Drives the Go simulator of cmd/engine. It runs in the Web Worker, and under Node in tests.

import type { Action, Script } from "../player/catalog";
import { addedActions, Refusal, speltAction, speltScenario } from "./script";

type Answer<Value> = { readonly value: Value; readonly refusal?: undefined } | { readonly refusal: string };

/** The global that cmd/engine sets. It takes scenarios and actions as script.ts spells them. */
export interface Exports {
  start(scenario: object): Answer<number>;
  advance(run: number, milliseconds: number): Answer<{ bytes: Uint8Array; done: boolean }>;
  act(run: number, action: object): Answer<null>;
  release(run: number): Answer<null>;
  fits(scenario: object): Answer<boolean>;
  yaml(scenario: object): Answer<string>;
}

interface GoGlobals {
  Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
  pipebookEngine: Exports;
}

/** Starts the engine. Go's wasm_exec.js must have been imported. */
export async function startEngine(module: WebAssembly.Module): Promise<Exports> {
  const globals = globalThis as unknown as GoGlobals;
  const go = new globals.Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return globals.pipebookEngine;
}

export function accepted<Value>(answer: Answer<Value>): Value {
  if (answer.refusal !== undefined) throw new Refusal(`The simulator refused this run: ${answer.refusal}.`);
  return answer.value;
}

/** A step takes about this long, so that the worker soon hears of a newer request. */
const MILLISECONDS_A_STEP = 20;
const NEWLINE = 10;

/** One run in progress. */
export class Simulation {
  /** How many lines of its trace it has written. */
  lines = 0;
  done = false;
  readonly #engine: Exports;
  readonly #handle: number;
  #script: Script;
  #reached = 0;
  #stride = 2000;

  constructor(engine: Exports, script: Script, id = "") {
    this.#engine = engine;
    this.#script = script;
    this.#handle = accepted(engine.start(speltScenario(script, { id })));
  }

  /** The moment that it has reached, in seconds. */
  get time(): number {
    return this.#reached / 1000;
  }

  /** Runs on a little, at most to `until`. It returns the new lines, but for the first `skip` of the whole trace. */
  step(skip: number, until = Infinity): Uint8Array {
    const began = performance.now();
    this.#reached = Math.min(this.#reached + this.#stride, Math.ceil(until * 1000));
    const { bytes, done } = accepted(this.#engine.advance(this.#handle, this.#reached));
    const quick = performance.now() - began < MILLISECONDS_A_STEP;
    this.#stride = Math.min(Math.ceil(this.#stride * (quick ? 2 : 0.5)), 2 ** 32);
    this.done = done;
    let kept = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, end + 1)) {
      if (++this.lines <= skip) kept = end + 1;
    }
    return bytes.subarray(kept);
  }

  /** Turns into a run of `script`, if that only adds actions which are still to come. It says whether it could. */
  become(script: Script): boolean {
    const added = addedActions(this.#script, script);
    const take = (action: Action) =>
      this.#engine.act(this.#handle, speltAction(action)).refusal === undefined;
    if (!added?.every(take)) return false;
    this.#script = script;
    return true;
  }

  release(): void {
    this.#engine.release(this.#handle);
  }
}

/** The longest duration in whole seconds, from `least` up to the script's own, that a recorded run may have. */
export function longestDuration(engine: Exports, script: Script, least: number): number {
  const fits = (duration: number) => accepted(engine.fits(speltScenario({ ...script, duration })));
  if (fits(script.duration)) return script.duration;
  let [low, high] = [Math.floor(least), Math.ceil(script.duration)];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return Math.max(low, least);
}
