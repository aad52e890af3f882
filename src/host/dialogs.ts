// Sees other extensions' dialogs by wrapping the `ctx.ui` object that they all share. That object can outlive a
// reload, and others may wrap it after us, so it is wrapped once and for good, and only the observer is swapped.

import { quietly } from "../quiet.ts";

const KINDS = ["select", "confirm", "input", "editor", "custom"] as const;
const OBSERVER = Symbol.for("herdr-atomic-reporter:dialog-observer:v1");

/** Told of each dialog as it opens. What it returns is called when that dialog closes, however it does. */
export type DialogObserver = (kind: string, title: unknown) => (() => void) | undefined;

export function observeDialogs(ui: object, observer: DialogObserver): void {
  const wrapped = Object.hasOwn(ui, OBSERVER);
  // Not enumerable, so that a host that copies the object does not copy the observer.
  if (!Reflect.defineProperty(ui, OBSERVER, { value: observer, configurable: true }) || wrapped) return;
  for (const kind of KINDS) {
    const open: unknown = Reflect.get(ui, kind);
    if (typeof open !== "function") continue;
    Reflect.set(ui, kind, function (this: unknown, ...args: unknown[]): unknown {
      // A dialog that throws here never opened.
      const answer: unknown = Reflect.apply(open, this, args);
      const close = quietly(() => (Reflect.get(ui, OBSERVER) as DialogObserver)(kind, args[0]));
      if (close) Promise.resolve(answer).then(close, close);
      return answer;
    });
  }
}
