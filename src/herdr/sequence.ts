// Every write carries a `seq`. Herdr ignores one at or below the highest that it has seen from the same source, even
// if that came from a process long gone.

export interface Counter {
  last: number;
}

export const createCounter = (): Counter => ({ last: Date.now() * 1000 });

/** Following the clock outranks earlier runs, and also reporters that seed their counter once and step it by one. */
export function nextSeq(counter: Counter): number {
  counter.last = Math.max(counter.last + 1, Date.now() * 1000);
  return counter.last;
}
