// Freebuff keeps its state in zustand stores, which it does not export. zustand makes each new state with
// `Object.assign({}, before, change)`, so a wrapper of that function sees them all.

import { quietly } from "../../runtime/quiet.ts";

/**
 * Calls `onState` with each result that has one of `fields`, before the store's own listeners hear of it. All of
 * Freebuff calls this function, so any other call must cost next to nothing, and none may get another result or error.
 */
export function watchZustand(fields: readonly string[], onState: (state: Record<string, unknown>) => void): void {
  const original = Object.assign;
  function assign(target: object, ...sources: unknown[]): unknown {
    const result = original(target, ...sources);
    if (sources.length === 2) quietly(() => fields.some((field) => Object.hasOwn(result, field)) && onState(result));
    return result;
  }
  Object.assign = Object.defineProperty(assign, "length", { value: original.length });
}
