/** A repeatable source of choices, for property tests. */
export function seeded(seed: number) {
  let state = seed;
  const below = (limit: number): number => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % limit;
  };
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item };
}
