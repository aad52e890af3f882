// All that a reporter knows, as plain data: what it wants the pane to show, and what Herdr has acknowledged. Every
// decision in this folder is a pure function of it. Its times are on a monotonic clock, in milliseconds.

import type { State, Status } from "../status/reducer.ts";
import type { Presentation } from "./labels.ts";
import type { Place } from "./place.ts";
import type { Fault } from "./snapshot.ts";
import { NO_STRIKES, type Strikes } from "./strikes.ts";
import type { Tokens } from "./tokens.ts";
import { type Identity, isOfficial, type Reply, type Request, type SessionRef, type SessionStart } from "./wire.ts";

export const LONG_AGO = Number.NEGATIVE_INFINITY;

export interface Session {
  ref: SessionRef;
  start: SessionStart;
}

export interface Settings {
  identity: Identity;
  session?: Session;
  labelled: boolean;
  /** Another reporter holds the pane, so we send labels, but no state and no release. */
  yields?: boolean;
  /** While this source has a session on the pane we yield to it, and send no labels either. */
  defersTo?: string;
}

interface Surroundings {
  /** Ours and our parent's. Atomic's extensions run in a child that Herdr does not list. */
  pids: readonly number[];
  /** How long after a change of state Herdr may still be holding its notice. */
  noticeMs: number;
}

interface Wanted {
  status?: Status;
  /** The changes of state that Herdr has yet to hear, oldest first. */
  unreported: readonly Status[];
  /** Session announcements and repairs. They go before any state. */
  owed: readonly Request[];
  /** The one request that may go to a pane which another agent has taken. */
  owedRelease?: Request;
  tokens?: Tokens;
  /** The command that restores this conversation. It is null when there is none, and undefined until we know. */
  resume?: readonly string[] | null;
}

interface Whereabouts {
  paneId: string;
  place: Place;
  /** We may write without first asking who is in the pane. */
  isPlaceSure?: boolean;
  /** While we look for our pane: the ids that are left to try, or `all` before they have been listed. */
  search?: readonly string[] | "all";
  hasPinged?: boolean;
  terminalId?: unknown;
}

interface Acknowledged {
  /** Our last report. It is undefined whenever we cannot be sure that it still stands. */
  report?: { source: string; state: State; message?: string };
  /** The state of our row, whoever set it: `unknown` if there is none, and undefined if we cannot tell. */
  shownState?: string;
  /** Herdr has heard of work, and has not yet announced its end. */
  owesDone?: boolean;
  /** Herdr never announces the first idle of a Pi that it has just noticed, as at its start or after a handoff. */
  isFirstIdleSilent?: boolean;
  /** Until then Herdr may be holding a notice, which a change of name or label would cancel. */
  noticeUntil: number;
  presentation?: Presentation;
  givenName?: string;
  isNameStale?: boolean;
  tokensSentAt: number;
  /** Keys that another source has written over ours. We leave them alone while its value is there. */
  cededTokens: readonly string[];
  sentResume?: readonly string[];
  refusedResume?: readonly string[];
}

interface Progress {
  /** Requests in a row that got no answer. */
  failures: number;
  pausedUntil: number;
  readAt: number;
  /** The pane has been read since the loop last rested. */
  hasJustRead?: boolean;
  /** The next read is to see whether a repair was applied at all. */
  isRepairing?: boolean;
  /** Repairs in a row that Herdr answered and did not apply. */
  ignoredRepairs: number;
  strikes: Strikes;
  /** The fault that repairs have failed to keep away. */
  gaveUpOn?: Fault;
}

/** What passes from one reporter in this process to the next. Newer code reads it after an upgrade: only add fields. */
export interface Stored {
  /** Herdr may hold a resume command of ours. */
  hasResume?: boolean;
  version?: string;
  /** The shell of the pane in which we were once seen. Unlike the pane's id, it outlasts a move and a handoff. */
  shellPid?: number;
  /** The source that last reported, which is the only one that can release the row. */
  holder?: string;
  /** Which spare source we report under, because Herdr ignores our own. */
  spare?: number;
  /** The tokens that we have set, and so may delete. */
  tokens?: Tokens;
  /** When the present state began. */
  began?: { state: State; at: number };
}

export interface Ledger extends Settings, Surroundings, Wanted, Whereabouts, Acknowledged, Progress {
  stored: Stored;
}

export type Change = Partial<Ledger>;

/** One request, and what it teaches us. */
export interface Step {
  request: Request;
  /** What holds from the moment of sending, since a request that gets no answer may still have been applied. */
  sent?: Change;
  /** The ledger that this is given may already want something newer. */
  answered(ledger: Ledger, reply: Reply, now: number): Change;
}

export const store = ({ stored }: Ledger, fields: Stored): Change => ({ stored: { ...stored, ...fields } });

/** The status that the next report will carry. */
export const nextStatus = ({ unreported, status }: Ledger): Status | undefined => unreported[0] ?? status;

export const isDeferring = ({ yields, defersTo }: Ledger): boolean => yields === true && defersTo !== undefined;

/** Who we report as. */
export function reportingAs({ identity, stored: { spare } }: Ledger): Identity {
  return spare ? { ...identity, source: `custom:${identity.agent}:${spare}` } : identity;
}

export const announcement = ({ identity, session }: Settings, start: SessionStart): Request => ({
  method: "pane.report_agent_session",
  params: { ...identity, ...session?.ref, session_start_source: start },
});

export function openLedger(given: Settings & Surroundings & Pick<Ledger, "paneId" | "stored">, now: number): Ledger {
  return {
    ...given,
    unreported: [],
    owed: given.session ? [announcement(given, given.session.start)] : [],
    place: "unknown",
    isFirstIdleSilent: isOfficial(given.identity) && given.session?.start === "startup",
    // The reporter before this one may have raised a notice a moment ago.
    noticeUntil: now + given.noticeMs,
    tokensSentAt: LONG_AGO,
    cededTokens: [],
    failures: 0,
    pausedUntil: LONG_AGO,
    yields: given.yields || given.defersTo !== undefined,
    readAt: given.defersTo ? now : Number.POSITIVE_INFINITY,
    ignoredRepairs: 0,
    strikes: NO_STRIKES,
  };
}
