// The desired row: what we want Herdr to show for this agent, as data. The functions here choose the words on it.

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

/** The parts of the row that are fixed for a reporter's life. A new session gets a new reporter. */
export interface RowOptions {
  identity: Identity;
  session?: Session;
  labelled: boolean;
  /** Atomic's built-in reporter decides the state. We then send labels and tokens, but no state and no release. */
  builtInHasPane?: boolean;
}

export interface DesiredRow extends RowOptions {
  /** Herdr delays each alert by this long after the change of state, and a change of label meanwhile cancels it. */
  alertDelayMs: number;
  status: Status;
  /** When the present state began, on the monotonic clock. Two questions in a row differ only in this. */
  since: number;
  /**
   * How many times work has begun. Herdr says "finished" only when it sees working change to idle. If a job began and
   * ended while Herdr was not answering, this count tells us to send `working` first.
   */
  starts: number;
  tokens: Tokens;
  /**
   * The command that restores this session after Herdr restarts: null if there is none, and undefined until we know.
   */
  resume?: readonly string[] | null;
}

export const sessionName = ({ session }: DesiredRow): string | undefined =>
  session?.ref.agent_session_path ?? session?.ref.agent_session_id;

/** The name that a row displays and the label of its state. Herdr replaces the two together. */
export type Label = Pick<Metadata, "display_agent" | "state_labels">;

/** Herdr's default sidebar shows about this many columns of a row's name, and neither state labels nor tokens. */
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
 * Herdr's Goto picker prints the row's name and then the state's label. The name has the reason already, so working and
 * blocked get Herdr's own word as their label. That label also tells `showsReason` which state the name was written
 * for. An ending such as `failed` is repeated as the idle label, because scripts read it there.
 */
function stateLabelsOf(status: Status): Label["state_labels"] {
  const reason = reasonFor(status);
  if (!reason) return undefined;
  return status.state === "idle" ? { idle: reason, done: reason } : { [status.state]: status.state };
}

/** Herdr displays our name in place of the one from `herdr agent rename`, so ours has to start with that one. */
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

/** Whether the pane shows the desired reason, even if the agent's or the session's name around it is out of date. */
export function showsReason(desired: DesiredRow, { displayAgent, stateLabels, givenName }: Snapshot): boolean {
  const label = labelOf(desired, givenName);
  const reasonIn = (name: string | undefined): string | undefined => name?.split(SEPARATOR)[1];
  const hasOtherTitle = desired.status.state === "blocked" && reasonIn(displayAgent) !== reasonIn(label.display_agent);
  return !hasOtherTitle && isDeepStrictEqual(stateLabels, label.state_labels ?? {});
}

/** `$elapsed` is empty for the first minute, so that a long wait stands out. */
function formatElapsed(ms: number): string | undefined {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return undefined;
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h`;
}

/**
 * The token by which src/sort orders idle rows. It cannot sort by `$failed`, which a blocked row can have too: that row
 * would jump ahead of older questions.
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
