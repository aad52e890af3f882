// Follows the dialogs that are open, and holds the pane for those that questions.ts calls questions. A dialog is seen
// as a call on `ctx.ui`, which all extensions share. That is exact, and works on every host. The `ui_prompt_*` events
// can come late and out of order, so they count only for a dialog whose call we did not see.

import { quietly } from "../../runtime/quiet.ts";
import { fieldsOf, textOf } from "../../runtime/unchecked.ts";
import { IDLE_GRACE_MS, type Tracker } from "../../status/tracker.ts";
import type { HostContext } from "../api.ts";
import type { Host } from "../hosts.ts";
import { whenOver, wrapMethod } from "../wrap.ts";
import { type Dialog, dialogFrom, isQuestion } from "./questions.ts";
import type { Runs } from "./runs.ts";
import type { Source } from "./source.ts";

export const DIALOG = "dialog";
const METHODS = ["select", "confirm", "input", "editor", "custom"];
/** The id of the dialog that only an event has told us of. Overlapping dialogs share one pair of events. */
const UNSEEN = "unseen";
const CALLS_REMEMBERED = 32;
/** `permissions:ui_prompt` has no closing event, so it lapses if no dialog follows. */
const PERMISSION_LAPSES_MS = 5000;
/** A terminal sends these when it gains or loses the focus. They are not keys. */
const FOCUS_REPORTS = ["\x1b[I", "\x1b[O"];

/** Copies a panel's options, so that `onChange` hears whenever its author hides or shows it. */
function watchingHandle(options: unknown, onChange: (isHidden: boolean) => void): unknown {
  const { onHandle } = fieldsOf(options);
  if (typeof onHandle !== "function") return options;
  function watch(handle: object): unknown {
    let isHidden = false;
    for (const method of ["setHidden", "hide"]) {
      wrapMethod(fieldsOf(handle), method, (call, args) => {
        isHidden = method === "hide" || Boolean(args[0]);
        onChange(isHidden);
        return call(args);
      });
    }
    const result: unknown = Reflect.apply(onHandle as () => unknown, options, [handle]);
    onChange(isHidden);
    return result;
  }
  return { ...fieldsOf(options), onHandle: watch };
}

export interface Dialogs extends Source {
  /** Follows a `ui` that is not the session's. `onOpen` runs before each of its dialogs. */
  watch(ui: object, onOpen: () => void): void;
}

export function createDialogs(tracker: Tracker, host: Host, runs: Runs): Dialogs {
  const open = new Map<string, Dialog>();
  let callCount = 0;
  let recentCalls: string[] = [];
  /** Starts less ends. It is negative while an end has overtaken its start. */
  let eventBalance = 0;
  let permissionLapsesAt = 0;
  /** Until then, a panel that opens is not the user's doing. */
  let unattendedUntil = 0;
  let stopHearingKeys: (() => void) | undefined;

  function publish(): void {
    const questions = [...open].filter(([, dialog]) => isQuestion(dialog));
    const holds = questions.map(([id, { title, kind }]) => {
      return { channel: DIALOG, id, state: "blocked" as const, label: host.hidesTitles ? undefined : title, kind };
    });
    quietly(() => tracker.dispatch({ type: "replace", channel: DIALOG, holds }));
  }

  function add(id: string, described: Dialog): void {
    const dialog = { ...described, isInRun: runs.isRunning(), isUnprompted: performance.now() < unattendedUntil };
    const asksPermission = performance.now() < permissionLapsesAt;
    permissionLapsesAt = 0;
    open.set(id, asksPermission ? { ...dialog, isDeclared: true, kind: "permission" } : dialog);
    publish();
  }

  function change(id: string, fields: Partial<Dialog>): void {
    const dialog = open.get(id);
    if (dialog) open.set(id, { ...dialog, ...fields });
    publish();
  }

  function remove(id: string): void {
    if (open.delete(id)) publish();
  }

  function onCall(method: string, call: (args: unknown[]) => unknown, args: unknown[]): unknown {
    const id = String(++callCount);
    const dialog = quietly(() => dialogFrom(method, args));
    recentCalls = [`${method} ${textOf(args[0])}`, ...recentCalls].slice(0, CALLS_REMEMBERED);
    if (!dialog) return call(args);
    if (method !== "custom") {
      const answer = whenOver(
        () => call(args),
        () => remove(id),
      );
      add(id, dialog);
      return answer;
    }
    // A panel's factory may hold the thread until the user is done, so a panel is reported before it opens.
    add(id, dialog);
    const watched = args.map((arg, index) =>
      index === 1 ? watchingHandle(arg, (isHidden) => change(id, { isHidden })) : arg,
    );
    return whenOver(
      () => call(watched),
      () => remove(id),
    );
  }

  function watch(ui: object, onOpen = (): void => {}): void {
    for (const method of METHODS) {
      wrapMethod(ui, method, (call, args) => {
        quietly(onOpen);
        return onCall(method, call, args);
      });
    }
  }

  /** From now until the next key, the user opens nothing. Without a terminal we hear no keys, and go by the clock. */
  function awaitKey({ ui }: HostContext, hasRunEnded: boolean): void {
    stopHearingKeys?.();
    const hearsKeys = process.stdin.isTTY;
    unattendedUntil = hearsKeys || hasRunEnded ? Number.POSITIVE_INFINITY : 0;
    if (!hearsKeys) return;
    stopHearingKeys = ui.onTerminalInput((input) => {
      if (!FOCUS_REPORTS.includes(input)) unattendedUntil = 0;
      return undefined;
    });
  }

  runs.whenSettled(() => {
    if (!process.stdin.isTTY) unattendedUntil = performance.now() + IDLE_GRACE_MS;
    for (const id of open.keys()) change(id, { isInRun: false });
  });

  return {
    watch,
    look: ({ ui }) => watch(ui),
    stop() {
      open.clear();
      unattendedUntil = 0;
      stopHearingKeys?.();
    },
    channels: {
      "permissions:ui_prompt"() {
        permissionLapsesAt = performance.now() + PERMISSION_LAPSES_MS;
      },
    },
    on: {
      agent_start: (_event, ctx) => awaitKey(ctx, false),
      agent_end: (_event, ctx) => awaitKey(ctx, true),
      ui_prompt_start({ kind, title }) {
        eventBalance++;
        if (eventBalance <= 0 || recentCalls.includes(`${kind} ${textOf(title)}`)) return;
        const isDeclared = kind !== "custom" || textOf(title) !== undefined;
        add(UNSEEN, { title: textOf(title), isDeclared });
      },
      ui_prompt_end() {
        eventBalance--;
        if (eventBalance <= 0) remove(UNSEEN);
      },
      // This is the backstop: older hosts never settle a dialog that another has replaced. A typed prompt means that
      // the user has the editor back. The newest dialog stays, since a queued prompt can go while it is open.
      input({ source }) {
        if (source === "extension") return;
        for (const id of open.keys()) if (id !== String(callCount)) remove(id);
        change(String(callCount), { isUnprompted: false });
      },
    },
  };
}
