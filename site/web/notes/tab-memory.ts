/**
 * What one page leaves for the next in the same tab: the scroll position at sign-in, the id of a
 * note to jump to, and the id of a note that is being attached again.
 */
type Key = "signing-in" | "jump" | "attaching";

export const tabMemory = {
  get: (key: Key) => sessionStorage.getItem(`pipebook:notes:${key}`) ?? undefined,

  set: (key: Key, value: string) => sessionStorage.setItem(`pipebook:notes:${key}`, value),

  take(key: Key): string | undefined {
    const value = this.get(key);
    sessionStorage.removeItem(`pipebook:notes:${key}`);
    return value;
  },
};
