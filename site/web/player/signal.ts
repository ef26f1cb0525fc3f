/** Tells its listeners that something has happened. */
export class Signal<Detail = void> {
  readonly #listeners: ((detail: Detail) => void)[] = [];

  listen(listener: (detail: Detail) => void): void {
    this.#listeners.push(listener);
  }

  send(detail: Detail): void {
    for (const listener of this.#listeners) listener(detail);
  }
}

/** Returns a function that calls `update` only when an argument differs from the last call's. */
export function whenChanged<Inputs extends readonly unknown[]>(
  update: (...inputs: Inputs) => void,
): (...inputs: Inputs) => void {
  let last: Inputs | undefined;
  return (...inputs) => {
    if (last?.every((input, i) => Object.is(input, inputs[i]))) return;
    last = inputs;
    update(...inputs);
  };
}
