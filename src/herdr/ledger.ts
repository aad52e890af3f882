// All that a reporter knows, as plain data: what it wants the pane to show, and what Herdr has acknowledged. Every
// decision in this folder is a pure function of it, and only reporter.ts holds one and talks to the socket.

import type { State, Status } from "../status/reducer.ts";
import type { Presentation, Tokens } from "./labels.ts";
import type { Fault } from "./snapshot.ts";
import { NO_STRIKES, type Strikes } from "./strikes.ts";
import type { Identity, Reply, Request, SessionRef, SessionStart } from "./wire.ts";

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
}

interface Wanted {
  status?: Status;
  /** The changes of state that Herdr has yet to hear, oldest first. */
  unreported: readonly Status[];
  /** Session announcements and repairs. They go before any state. */
  owed: readonly Request[];
  tokens: Tokens;
  /** The command that restores this conversation. It is null when there is none, and undefined until we know. */
  resume?: readonly string[] | null;
}

interface Acknowledged {
  /** This is undefined whenever we cannot be sure what the row shows. */
  report?: { source: string; state: State; message?: string };
  sentResume?: readonly string[];
  refusedResume?: readonly string[];
  sentText?: { presentation: Presentation; tokens: Tokens };
  terminalId?: unknown;
  /** The source that last reported, which is the only one that can release the row. */
  holder?: string;
}

interface Schedule {
  /** Requests in a row that got no answer. */
  failures: number;
  pausedUntil: number;
  readAt: number;
  /** Counted apart, so that a quarrel over a token never stops the state from being repaired. */
  strikes: Strikes;
  textStrikes: Strikes;
  /** The fault that repairs have failed to keep away. */
  gaveUpOn?: Fault;
  textIsLost?: boolean;
}

/** What passes from one reporter in this process to the next. Newer code reads it after an upgrade: only add fields. */
export interface Stored {
  /** Herdr may hold a resume command of ours. */
  hasResume?: boolean;
}

export interface Ledger extends Settings, Wanted, Acknowledged, Schedule {
  paneId: string;
  stored: Stored;
}

export type Change = Partial<Ledger>;

/** One request, and what its answer teaches us. By then the ledger may want something newer. */
export interface Step {
  request: Request;
  answered(ledger: Ledger, reply: Reply, now: number): Change;
  /** A request that got no answer may still have been applied. */
  unanswered?(ledger: Ledger, now: number): Change;
}

export const announcement = ({ identity, session }: Settings, start: SessionStart): Request => ({
  method: "pane.report_agent_session",
  params: { ...identity, ...session?.ref, session_start_source: start },
});

export const openLedger = (settings: Settings, paneId: string, stored: Stored): Ledger => ({
  ...settings,
  paneId,
  stored,
  unreported: [],
  owed: settings.session ? [announcement(settings, settings.session.start)] : [],
  tokens: {},
  failures: 0,
  pausedUntil: 0,
  readAt: Number.POSITIVE_INFINITY,
  strikes: NO_STRIKES,
  textStrikes: NO_STRIKES,
});
