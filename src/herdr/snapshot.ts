// What a pane really shows, and how that can differ from what we reported.

import type { State } from "../status/reducer.ts";
import { fieldsOf, textOf } from "../unchecked.ts";
import { type Identity, isOfficial, type Reply, resultOf } from "./wire.ts";

export interface Snapshot {
  paneId: string;
  /** This changes at a live handoff. */
  terminalId: unknown;
  agent?: string;
  /** One of the three states, `done` or `unknown`. */
  status: string;
  sessionSource?: string;
  session?: string;
  displayAgent: unknown;
  stateLabels: Record<string, unknown>;
  tokens: Record<string, unknown>;
}

export type Fault =
  /** The pane has no row, after a handoff or a clear, or because Herdr drops our reports. */
  | "empty"
  /** A nested agent has left its session on the pane, and while it is there Herdr hears no one else. */
  | "foreign-session"
  /** The row shows something that we did not send. */
  | "rival"
  /** Herdr has lost the session or the state of `herdr:pi`, and ignores its states until the session is announced. */
  | "pi-out-of-sync";

/** Reads the reply to `pane.get`. */
export function snapshotIn(reply: Reply): Snapshot | undefined {
  const pane = fieldsOf(resultOf(reply).pane);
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

/** Herdr shows idle as `done` until the user has looked at the pane. */
export const stateIn = ({ status }: Snapshot): string => (status === "done" ? "idle" : status);

export const hasForeignSession = ({ sessionSource }: Snapshot, { source }: Identity): boolean =>
  sessionSource !== undefined && sessionSource !== source;

export function faultIn(snapshot: Snapshot, identity: Identity, state: State, session?: string): Fault | undefined {
  const stateIsRight = snapshot.agent === identity.agent && stateIn(snapshot) === state;
  if (isOfficial(identity)) return stateIsRight && snapshot.session === session ? undefined : "pi-out-of-sync";
  if (hasForeignSession(snapshot, identity)) return "foreign-session";
  if (stateIsRight) return undefined;
  return snapshot.agent ? "rival" : "empty";
}
