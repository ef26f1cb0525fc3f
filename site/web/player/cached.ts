/** Keeps the latest results of an async function, and forgets a failure so that it can be tried again. */
export function cached<Key, Value>(
  load: (key: Key) => Promise<Value>,
  most = Infinity,
): (key: Key) => Promise<Value> {
  const kept = new Map<Key, Promise<Value>>();
  return (key) => {
    const value = kept.get(key) ?? load(key);
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > most) kept.delete(kept.keys().next().value as Key);
    value.catch(() => kept.delete(key));
    return value;
  };
}
