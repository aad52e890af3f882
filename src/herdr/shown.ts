// What a pane really shows, and how that can differ from what we reported.

import type { State } from "../status/reducer.ts";
import { fieldsOf, textOf } from "../unchecked.ts";
import type { Identity, Reply } from "./wire.ts";

export interface Shown {
  paneId: string;
  /** Changes at a live handoff. */
  terminalId: unknown;
  agent?: string;
  /** A state, `done` or `unknown`. */
  status: string;
  sessionSource?: string;
  session?: string;
  displayAgent: unknown;
  stateLabels: Record<string, unknown>;
  tokens: Record<string, unknown>;
}

export type Fault =
  /** No row: a handoff, a clear, or a Herdr that drops our reports. */
  | "empty"
  /** A nested agent has left its session on the pane, and Herdr hears no one else. */
  | "frozen"
  /** The row shows what we did not send. */
  | "rival"
  /** `herdr:pi` has lost its session or its state. */
  | "wedged";

/** Herdr has rules of its own for this pair: it keeps the session, ignores a release, and stays mute after a clear. */
export const isOfficial = ({ source }: Identity): boolean => source === "herdr:pi";

/** Reads the reply to `pane.get`. */
export function shownIn(reply: Reply): Shown | undefined {
  const pane = fieldsOf(reply.outcome === "ok" ? reply.result.pane : undefined);
  const [paneId, status] = [textOf(pane.pane_id), textOf(pane.agent_status)];
  if (!paneId || !status) return undefined;
  const session = fieldsOf(pane.agent_session);
  return {
    paneId,
    terminalId: pane.terminal_id,
    agent: textOf(pane.agent),
    status,
    sessionSource: textOf(session.source),
    session: textOf(session.value),
    displayAgent: pane.display_agent,
    stateLabels: fieldsOf(pane.state_labels),
    tokens: fieldsOf(pane.tokens),
  };
}

export const isFrozen = (shown: Shown, identity: Identity): boolean =>
  shown.sessionSource !== undefined && shown.sessionSource !== identity.source;

export function faultIn(shown: Shown, identity: Identity, state: State, session?: string): Fault | undefined {
  const stateIsRight = shown.agent === identity.agent && (shown.status === "done" ? "idle" : shown.status) === state;
  if (isOfficial(identity)) return stateIsRight && shown.session === session ? undefined : "wedged";
  if (isFrozen(shown, identity)) return "frozen";
  if (stateIsRight) return undefined;
  return shown.agent ? "rival" : "empty";
}
