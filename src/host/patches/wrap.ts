// Hosts raise no event for some things that we must know, so we wrap the method that does them.

import type { EventEmitter } from "node:events";
import { quietly } from "../../runtime/quiet.ts";

export type Wrapper = (call: (args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown;

/**
 * The value that is stored under a key. Reading the key is not enough, because a Proxy can answer with a function that
 * forwards to whatever is stored there later. A wrapper that took that for the original would call itself for ever.
 */
function storedValue(target: object | null, key: PropertyKey): unknown {
  if (!target) return undefined;
  const descriptor = Reflect.getOwnPropertyDescriptor(target, key);
  return descriptor ? descriptor.value : storedValue(Reflect.getPrototypeOf(target), key);
}

/**
 * Routes calls of `target[method]` through `wrapper`, and says whether it could. The target can outlive a reload, and
 * another extension may wrap the method after us, so putting the original back would remove that extension's wrapper.
 * Each method is therefore replaced only once, and a later call swaps the function that it forwards to.
 */
export function wrapMethod(target: object, method: string, wrapper: Wrapper): boolean {
  const original = storedValue(target, method);
  if (typeof original !== "function") return false;
  const key = Symbol.for(`herdr-atomic-reporter:wrapper:v1:${method}`);
  const isWrapped = Object.hasOwn(target, key);
  // The key is not enumerable, so that a host that copies the object does not copy the wrapper.
  if (!Reflect.defineProperty(target, key, { value: wrapper, configurable: true })) return false;
  if (isWrapped) return true;
  return Reflect.set(target, method, function (this: unknown, ...args: unknown[]): unknown {
    const call = (given: unknown[]): unknown => Reflect.apply(original, this, given);
    const current = storedValue(target, key) as Wrapper | undefined;
    return current ? current(call, args, this) : call(args);
  });
}

/**
 * Tells `onEvent` of each event, just before the emitter's own listeners. Adding a listener would change the emitter's
 * behaviour: one for `data` starts a stream, and one for `upgrade` makes a server accept the upgrade.
 */
export function watchEvents(emitter: EventEmitter, onEvent: (name: unknown, value: unknown) => unknown): void {
  wrapMethod(emitter, "emit", (call, args) => {
    quietly(() => onEvent(args[0], args[1]));
    return call(args);
  });
}

/**
 * Returns the result of `call` untouched. `onOver` runs once that has settled, or at once if `call` throws, and is
 * given any error.
 */
export function whenOver(call: () => unknown, onOver: (error?: unknown) => void): unknown {
  try {
    const result = call();
    Promise.resolve(result).then(() => onOver(), onOver);
    return result;
  } catch (error) {
    onOver(error);
    throw error;
  }
}
