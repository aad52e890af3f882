export interface Counter {
  last: number;
}

export const createCounter = (): Counter => ({ last: Date.now() * 1000 });

/**
 * Herdr ignores any seq at or below the highest it has seen from a source, even from a process long gone. Following
 * the clock outranks earlier runs, and reporters that seed their counter once and then step by one.
 */
export function nextSeq(counter: Counter): number {
  counter.last = Math.max(counter.last + 1, Date.now() * 1000);
  return counter.last;
}
