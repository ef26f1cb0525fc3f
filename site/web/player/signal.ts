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

/** Returns a function that calls `update` only when an argument differs from the last call's, and gives its latest result. */
export function whenChanged<Inputs extends readonly unknown[], Result>(
  update: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  let last: Inputs | undefined;
  let result: Result;
  return (...inputs) => {
    if (last?.every((input, i) => Object.is(input, inputs[i]))) return result;
    last = inputs;
    result = update(...inputs);
    return result;
  };
}
