/** Caches a function's result by its argument. A plugin repeats the same names thousands of times. */
export function memoize<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const cache = new Map<Key, Result>();
  return (key) => cache.getOrInsertComputed(key, compute);
}
