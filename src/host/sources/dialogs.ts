// A question blocks. It is seen twice where it can be: as a call on `ctx.ui`, which is exact and works on every host,
// and as a `ui_prompt_*` span, which also covers the host's own prompts and those opened before our session starts.

import { quietly } from "../../quiet.ts";
import type { Tracker } from "../../status/tracker.ts";
import { textOf } from "../../unchecked.ts";
import type { HostEvents } from "../api.ts";
import type { Host } from "../hosts.ts";
import type { Source } from "./source.ts";

const KINDS = ["select", "confirm", "input", "editor", "custom"] as const;
const OBSERVER = Symbol.for("herdr-atomic-reporter:dialog-observer:v1");
const DIALOG = "dialog";
const SPAN = "prompt";
/** On Atomic 0.9.16 to 0.9.18 an end can overtake its start. A start this soon after a stray end of its kind is over. */
const OVERTAKE_MS = 1000;

type Span = HostEvents["ui_prompt_start" | "ui_prompt_end"];

/** Told of each dialog as it opens. What it returns is called when that dialog closes, however it does. */
type DialogObserver = (kind: string, title: unknown) => (() => void) | undefined;

/**
 * Wraps the `ctx.ui` object that all extensions share. That object can outlive a reload, and others may wrap it after
 * us, so it is wrapped once and for good, and only the observer is swapped.
 */
function observeDialogs(ui: object, observer: DialogObserver): void {
  const wrapped = Object.hasOwn(ui, OBSERVER);
  // Not enumerable, so that a host that copies the object does not copy the observer.
  if (!Reflect.defineProperty(ui, OBSERVER, { value: observer, configurable: true }) || wrapped) return;
  for (const kind of KINDS) {
    const open: unknown = Reflect.get(ui, kind);
    if (typeof open !== "function") continue;
    Reflect.set(ui, kind, function (this: unknown, ...args: unknown[]): unknown {
      const observe = (): (() => void) | undefined =>
        quietly(() => (Reflect.get(ui, OBSERVER) as DialogObserver)(kind, args[0]));
      // A panel's factory may hold the thread until the user is done, so a panel is observed before it opens.
      let close = kind === "custom" ? observe() : undefined;
      try {
        const answer: unknown = Reflect.apply(open, this, args);
        close ??= observe();
        Promise.resolve(answer).then(close, close);
        return answer;
      } catch (error) {
        close?.();
        throw error;
      }
    });
  }
}

export function createDialogs(tracker: Tracker, { hidesTitles }: Host): Source {
  let dialogCount = 0;
  let openSpans = 0;
  let strayEnd: { name: string; at: number } | undefined;
  const nameOf = ({ kind, title }: Span): string => `${kind} ${title}`;

  /** An untitled panel that opens while nothing runs is the user looking at something. */
  function isViewer(kind: string, title: unknown): boolean {
    const running = tracker.published()?.state === "working";
    const holdsWork = tracker.activity().holds.some((hold) => hold.state === "working");
    return kind === "custom" && !textOf(title) && !running && !holdsWork;
  }

  function block(channel: string, id: string | undefined, kind: string, title: unknown): void {
    if (isViewer(kind, title)) return;
    const label = hidesTitles ? undefined : textOf(title);
    tracker.dispatch({ type: "hold", hold: { channel, id, state: "blocked", label } });
  }

  return {
    look: ({ ui }) =>
      observeDialogs(ui, (kind, title) => {
        const id = String(++dialogCount);
        block(DIALOG, id, kind, title);
        return () => tracker.dispatch({ type: "release", channel: DIALOG, id });
      }),
    on: {
      ui_prompt_start(span) {
        const isOver = strayEnd?.name === nameOf(span) && Date.now() - strayEnd.at < OVERTAKE_MS;
        strayEnd = undefined;
        if (isOver) return;
        openSpans++;
        block(SPAN, undefined, span.kind, span.title);
      },
      ui_prompt_end(span) {
        if (openSpans === 0) strayEnd = { name: nameOf(span), at: Date.now() };
        openSpans = Math.max(0, openSpans - 1);
        tracker.dispatch({ type: "release", channel: SPAN });
      },
      // The user has the editor back. Older hosts never settle a dialog that another has replaced.
      input({ source }) {
        if (source === "extension") return;
        // The newest dialog stays: a queued message can be submitted while it is open.
        const newest = tracker
          .activity()
          .holds.filter(({ channel, id }) => channel === DIALOG && id === `${dialogCount}`);
        tracker.dispatch({ type: "replace", channel: DIALOG, holds: newest });
        tracker.dispatch({ type: "replace", channel: SPAN, holds: [] });
      },
    },
  };
}
