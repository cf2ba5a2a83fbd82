const CACHED_TEXTS = 2 ** 17;

/** Makes a function of a text remember its results. */
export function cached<Result>(compute: (text: string) => Result): (text: string) => Result {
  const cache = new Map<string, Result>();
  return (text) => {
    let result = cache.get(text);
    if (result !== undefined) return result;
    // Frequent words are back within a few sentences, so starting afresh does as well as tracking their use.
    if (cache.size === CACHED_TEXTS) cache.clear();
    result = compute(text);
    cache.set(text, result);
    return result;
  };
}
