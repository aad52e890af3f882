// What is a question. Extensions open dialogs for much else besides: dashboards, loaders and sidebars.

import { fieldsOf, textOf } from "../../runtime/unchecked.ts";
import type { Hold } from "../../status/reducer.ts";

export interface Dialog {
  title?: string;
  kind?: Hold["kind"];
  /** Its author says that it is a question, or it is of a type that can be nothing else. */
  isDeclared: boolean;
  /** It is for finding one's way around, or takes no keys. */
  isPassive?: boolean;
  isHidden?: boolean;
  /** It opened during a run that has yet to settle. */
  isInRun?: boolean;
  /** The user cannot have opened it. A plan mode's menu comes this way, once its run has ended. */
  isUnprompted?: boolean;
}

export function isQuestion({ isDeclared, isPassive, isHidden, isInRun, isUnprompted }: Dialog): boolean {
  if (isDeclared) return true;
  if (isPassive || isHidden) return false;
  // In a run the user may be typing just as a tool asks, so there a key does not show who has opened a panel.
  return Boolean(isUnprompted || isInRun);
}

const kindOf = (word: unknown): Hold["kind"] => (word === "permission" || word === "auth" ? word : undefined);

/** Describes a call of `ctx.ui[method]`. A panel's arguments are a factory and options, and the others' a title first. */
export function dialogFrom(method: string, args: unknown[]): Dialog {
  if (method !== "custom") {
    // Pi too counts a confirmation as asking for permission, unless its author says otherwise.
    const kind = kindOf(fieldsOf(args[2]).blockedKind ?? (method === "confirm" ? "permission" : undefined));
    return { title: textOf(args[0]), kind, isDeclared: true };
  }
  const { blocked, purpose, overlay, overlayOptions, onHandle } = fieldsOf(args[1]);
  const { nonCapturing } = fieldsOf(typeof overlayOptions === "function" ? overlayOptions() : overlayOptions);
  return {
    title: textOf(fieldsOf(blocked).message),
    kind: kindOf(fieldsOf(blocked).kind),
    isDeclared: Boolean(blocked),
    isPassive: purpose === "navigation" || nonCapturing === true,
    // An overlay can be hidden the moment its author gets the handle, so until then it does not count as shown.
    isHidden: overlay === true && typeof onHandle === "function",
  };
}
