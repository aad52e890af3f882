// Herdr answers `ok` to reports that it drops, and forgets everything at a handoff. So the pane is read back, and the
// ledger is corrected by what it really shows.

import { comparePresentation } from "./labels.ts";
import { type Change, type Ledger, LONG_AGO, nextStatus, type Step } from "./ledger.ts";
import { compareRow, FORGIVEN, repair } from "./repair.ts";
import { type Snapshot, snapshotIn, stateIn } from "./snapshot.ts";
import { compareTokens } from "./tokens.ts";
import { isOfficial } from "./wire.ts";

const SOON_MS = 200;
/** This interval applies after a repair, and while we wait to be brought back to the foreground. */
const WATCHFUL_MS = 1000;
const BUSY_MS = 2000;
const IDLE_MS = 10_000;

/** A read is only ever brought forward, so that no stream of changes can postpone it. */
export const readSoon = ({ readAt }: Ledger, now: number): Change => ({ readAt: Math.min(readAt, now + SOON_MS) });

export function readLater({ strikes, gaveUpOn, place, status }: Ledger, now: number): Change {
  const isOnTrial = strikes.count > 0 && !gaveUpOn;
  if (isOnTrial || place === "suspended") return { readAt: now + WATCHFUL_MS };
  return { readAt: now + (status?.state === "idle" ? IDLE_MS : BUSY_MS) };
}

/** Anything may have changed, as after a handoff or a suspension: the version, our pane's id and what it shows. */
export const doubtEverything = (ledger: Ledger, now: number): Change => ({
  ...FORGIVEN,
  ...readSoon(ledger, now),
  hasPinged: false,
  place: "unknown",
});

/** Nothing that we have sent counts as acknowledged any more. */
export const forgetEverything = (ledger: Ledger): Change => ({
  ...FORGIVEN,
  ...repair(ledger),
  presentation: undefined,
  tokensSentAt: LONG_AGO,
  sentResume: undefined,
});

/** Notes the row's state. If it is not the one that we knew of, someone else has raised a notice, at a time unknown. */
function compareState(ledger: Ledger, snapshot: Snapshot, now: number): Change {
  const shownState = snapshot.agent === ledger.identity.agent ? stateIn(snapshot) : "unknown";
  const isNews = shownState !== ledger.shownState && (shownState === "idle" || shownState === "blocked");
  return { shownState, noticeUntil: isNews ? now + ledger.noticeMs : ledger.noticeUntil };
}

/** A row that is already at rest when the job ends has had its "done", unless Herdr has swallowed it. */
function compareDone(ledger: Ledger, snapshot: Snapshot): Change {
  if (ledger.shownState !== "idle" || nextStatus(ledger)?.state !== "idle") return {};
  const wasSwallowed = ledger.isFirstIdleSilent && snapshot.status !== "done";
  return { owesDone: ledger.owesDone && wasSwallowed, isFirstIdleSilent: false };
}

function compareHolder({ defersTo }: Ledger, { sessionSource }: Snapshot): Change {
  if (!defersTo) return {};
  return sessionSource === defersTo ? { yields: true, unreported: [], report: undefined } : { yields: false };
}

const COMPARISONS = [compareHolder, compareState, compareDone, compareRow, comparePresentation, compareTokens];

function compare(before: Ledger, snapshot: Snapshot, now: number): Ledger {
  const { paneId, terminalId } = snapshot;
  if (before.terminalId !== undefined && terminalId !== before.terminalId) {
    const ledger = { ...before, ...compareState(before, snapshot, now), terminalId };
    const isFirstIdleSilent = isOfficial(ledger.identity);
    return { ...ledger, ...forgetEverything(ledger), ...doubtEverything(ledger, now), isFirstIdleSilent };
  }
  // A moved pane answers to its old id only until the next handoff.
  let ledger: Ledger = { ...before, paneId, terminalId, isNameStale: true };
  for (const comparison of COMPARISONS) ledger = { ...ledger, ...comparison(ledger, snapshot, now) };
  return ledger;
}

export const READ_BACK: Step = {
  request: { method: "pane.get" },
  answered(before, reply, now) {
    const snapshot = snapshotIn(reply);
    // Herdr refuses the read when no pane has our id any more.
    if (!snapshot) return { ...readLater(before, now), hasJustRead: true, isPlaceSure: false };
    const ledger = compare(before, snapshot, now);
    // A repair is read back as soon as it has been sent, to tell one that is ignored from one that does not last.
    return { ...ledger, ...(ledger.isRepairing ? { readAt: now } : readLater(ledger, now)), hasJustRead: true };
  },
};
