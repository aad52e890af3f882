// Herdr answers `ok` to reports that it drops, and forgets everything at a handoff without a word. So the pane is read
// back, and whatever it lacks stops counting as acknowledged, which makes delivery send it again.

import { showsOurText } from "./labels.ts";
import { announcement, type Change, type Ledger, type Step } from "./ledger.ts";
import { type Fault, faultIn, type Snapshot, snapshotIn } from "./snapshot.ts";
import { afterFault, afterNoFault, isBackingOff, NO_STRIKES } from "./strikes.ts";
import { isOfficial } from "./wire.ts";

const AFTER_REPORT_MS = 200;
/** This interval applies after a repair, and after a read that failed. */
const WATCHFUL_MS = 1000;
const BUSY_MS = 2000;
const IDLE_MS = 10_000;
/** A repair has held once the pane has been right for this long. A rival may write only now and then. */
const MUST_HOLD_MS = 3000;
const MUST_HOLD_AGAINST_RIVAL_MS = 30_000;

export const FORGIVEN: Change = { strikes: NO_STRIKES, textStrikes: NO_STRIKES, gaveUpOn: undefined };

const isOnTrial = ({ strikes, gaveUpOn }: Ledger): boolean => strikes.count > 0 && !gaveUpOn;

export const readSoon = (ledger: Ledger, now: number): Change => ({
  readAt: now + (isOnTrial(ledger) ? WATCHFUL_MS : AFTER_REPORT_MS),
});

export function faultOf({ status, yields, identity, session }: Ledger, snapshot: Snapshot): Fault | undefined {
  const ourSession = session?.ref.agent_session_path ?? session?.ref.agent_session_id;
  return status && !yields ? faultIn(snapshot, identity, status.state, ourSession) : undefined;
}

export function repair(ledger: Ledger, fault?: Fault, snapshot?: Snapshot): Change {
  if (fault === "foreign-session") {
    // The clear wipes the work that the row showed, and Herdr announces "done" only at a step from work to idle.
    const owesDone = ledger.status?.state === "idle" && ["working", "blocked"].includes(snapshot?.status ?? "");
    return {
      report: undefined,
      owed: [{ method: "pane.clear_agent_authority", params: { source: ledger.identity.source } }],
      unreported: owesDone ? [{ state: "working" }] : [],
    };
  }
  if (!isOfficial(ledger.identity) || !ledger.session) return { report: undefined };
  // After a state that names a session it does not know, Herdr ignores `herdr:pi`. It takes one announcement to end
  // that, and another to change the session. Both are harmless on a healthy pane.
  return { report: undefined, owed: [announcement(ledger, "resume"), announcement(ledger, "resume")] };
}

function compareRow(ledger: Ledger, snapshot: Snapshot, now: number): Change {
  const fault = faultOf(ledger, snapshot);
  if (!fault) {
    const strikes = afterNoFault(ledger.strikes, now);
    return { strikes, gaveUpOn: strikes.count === 0 ? undefined : ledger.gaveUpOn };
  }
  const strikes = afterFault(ledger.strikes, now, fault === "rival" ? MUST_HOLD_AGAINST_RIVAL_MS : MUST_HOLD_MS);
  if (isBackingOff(ledger.strikes, now)) return { strikes, gaveUpOn: fault };
  return { strikes, ...repair(ledger, fault, snapshot) };
}

function compareText(ledger: Ledger, snapshot: Snapshot, now: number): Change {
  if (showsOurText(ledger, snapshot)) return { textStrikes: afterNoFault(ledger.textStrikes, now) };
  const textStrikes = afterFault(ledger.textStrikes, now, MUST_HOLD_MS);
  if (isBackingOff(ledger.textStrikes, now)) return { textStrikes };
  return { textStrikes, sentText: undefined, textIsLost: false };
}

function compare(before: Ledger, snapshot: Snapshot, now: number): Ledger {
  // A moved pane answers to its old id only until the next handoff.
  const { paneId, terminalId } = snapshot;
  const ledger = { ...before, paneId, terminalId, ...(terminalId === before.terminalId ? {} : FORGIVEN) };
  if (ledger.unreported.length > 0) return ledger;
  return { ...ledger, ...compareRow(ledger, snapshot, now), ...compareText(ledger, snapshot, now) };
}

export const READ_BACK: Step = {
  request: { method: "pane.get" },
  answered(before, reply, now) {
    const snapshot = snapshotIn(reply);
    const ledger = snapshot ? compare(before, snapshot, now) : before;
    const usualMs = (ledger.status?.state ?? "idle") === "idle" ? IDLE_MS : BUSY_MS;
    return { ...ledger, readAt: now + (isOnTrial(ledger) ? WATCHFUL_MS : usualMs) };
  },
  unanswered: (_ledger, now) => ({ readAt: now + WATCHFUL_MS }),
};
