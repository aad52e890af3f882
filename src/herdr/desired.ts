// The row that we want Herdr to show, as data, and the words on it.

import { isDeepStrictEqual } from "node:util";
import { fullReasonFor, reasonFor, toLabel } from "../status/text.ts";
import type { Status } from "../status/types.ts";
import type { Identity, Metadata, SessionRef, SessionStart, Snapshot } from "./wire.ts";

export interface Session {
  ref: SessionRef;
  start: SessionStart;
}

type DetailToken = "session" | "model" | "context" | "cost";
type StatusToken = "reason" | "elapsed" | "failed" | "asks" | "ending_rank";
export type Tokens = { [Key in DetailToken | StatusToken]?: string };

/** These last as long as a reporter does. A new session gets a new reporter. */
export interface RowOptions {
  identity: Identity;
  session?: Session;
  labelled: boolean;
  /** Another reporter decides the state, so we send labels and tokens, but no state and no release. */
  yields?: boolean;
}

export interface DesiredRow extends RowOptions {
  /** How long after a change of state Herdr may still be holding its alert. */
  alertDelayMs: number;
  status: Status;
  /** When the present state began, on the monotonic clock. This also tells one question from the next. */
  since: number;
  /** How many times work has begun. Herdr alerts at steps, so it must see work before it can announce the end. */
  starts: number;
  tokens: Tokens;
  /** The command that restores this conversation. It is null when there is none, and undefined until we know. */
  resume?: readonly string[] | null;
}

export const sessionName = ({ session }: DesiredRow): string | undefined =>
  session?.ref.agent_session_path ?? session?.ref.agent_session_id;

/** The name that a row displays and the label of its state. Herdr replaces the two together. */
export type Label = Pick<Metadata, "display_agent" | "state_labels">;

/** The default sidebar shows about this much of a row's name, and nothing else of ours. */
const COLUMNS = 22;
export const SEPARATOR = " · ";
const SHORTEST_NAME = 12;

/** A long name is shortened so that the reason can still be read. */
function shortenName(name: string, reason: string): string {
  const room = Math.max(SHORTEST_NAME, COLUMNS - SEPARATOR.length - reason.length);
  return name.length > room ? `${name.slice(0, room - 1)}…` : name;
}

/** What follows the agent's name: the reason for its state, and the session's name. */
export const reasonAndSession = ({ status, tokens }: DesiredRow): string[] =>
  [fullReasonFor(status), toLabel(tokens.session)].filter((part) => part !== undefined);

/**
 * Herdr's Goto picker prints the state's label after the name, which has the reason already. So only an ending is
 * repeated here, for scripts to read. Any other state gets Herdr's own word, which tells a later look that the name
 * holds a reason for that state.
 */
function stateLabelsOf(status: Status): Label["state_labels"] {
  const reason = reasonFor(status);
  if (!reason) return undefined;
  return status.state === "idle" ? { idle: reason, done: reason } : { [status.state]: status.state };
}

/** Our name for the row is displayed in place of the one that the user gave, so it has to include that one. */
export function labelOf(desired: DesiredRow, givenName: string | undefined): Label {
  const { identity, status } = desired;
  const reason = fullReasonFor(status);
  const name = givenName ?? identity.agent;
  const parts = [reason ? shortenName(name, reason) : name, ...reasonAndSession(desired)];
  return {
    display_agent: parts.length > 1 ? toLabel(parts.join(SEPARATOR)) : undefined,
    state_labels: stateLabelsOf(status),
  };
}

/** Whether the pane shows this row's reason, whatever names are around it. A blocked row always has a reason. */
export function showsReason(desired: DesiredRow, { displayAgent, stateLabels, givenName }: Snapshot): boolean {
  const label = labelOf(desired, givenName);
  const reasonIn = (name: string | undefined): string | undefined => name?.split(SEPARATOR)[1];
  const hasOtherTitle = desired.status.state === "blocked" && reasonIn(displayAgent) !== reasonIn(label.display_agent);
  return !hasOtherTitle && isDeepStrictEqual(stateLabels, label.state_labels ?? {});
}

/** There is none for the first minute, so that a long wait stands out. */
function formatElapsed(ms: number): string | undefined {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return undefined;
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h`;
}

/**
 * What src/sort orders idle rows by. It cannot use `failed`, which a blocked row can have too: that question would then
 * jump ahead of older ones.
 */
function endingRank({ state, failure, ending }: Status): string | undefined {
  if (state !== "idle") return undefined;
  if (failure) return "1";
  return ending === "asks" ? "2" : undefined;
}

/** The tokens that have a value. `reason` leaves the kind of a failure to `failed`, so that a layout can show both. */
export function tokensOf({ tokens, status, since }: DesiredRow, now: number): Tokens {
  const all = Object.entries({
    ...tokens,
    reason: reasonFor(status),
    failed: status.failure,
    asks: status.ending === "asks" ? "asks" : undefined,
    ending_rank: endingRank(status),
    elapsed: formatElapsed(now - since),
  });
  return Object.fromEntries(all.map(([key, value]) => [key, toLabel(value)]).filter(([, value]) => value));
}
