// What to do about a row that is wrong. A repair sends nothing itself: it takes back what we thought that Herdr had
// acknowledged, and delivery then sends that again.

import { announcement, type Change, type Ledger, nextStatus, reportingAs, store } from "./ledger.ts";
import { type Fault, faultIn, type Snapshot, stateIn } from "./snapshot.ts";
import { afterFault, afterNoFault, isBackingOff, NO_STRIKES } from "./strikes.ts";
import { isOfficial } from "./wire.ts";

/** A repair has held once the pane has been right for this long. A rival may write only now and then. */
const MUST_HOLD_MS = 3000;
const MUST_HOLD_AGAINST_RIVAL_MS = 30_000;
/** Repairs are a second apart, so this also gives Herdr two seconds to notice a Pi that has just started. */
const IGNORED_REPAIRS_BEFORE_SPARE = 3;
const SPARE_SOURCES = 3;

export const FORGIVEN: Change = { strikes: NO_STRIKES, gaveUpOn: undefined, ignoredRepairs: 0 };

const sessionOf = ({ session }: Ledger): string | undefined =>
  session?.ref.agent_session_path ?? session?.ref.agent_session_id;

export function faultOf(ledger: Ledger, snapshot: Snapshot): Fault | undefined {
  const next = nextStatus(ledger)?.state;
  if (!next || ledger.yields) return undefined;
  // A row that is ahead of us is right too. Herdr's own Pi file shares our source, and reports idle before we do.
  const expected = stateIn(snapshot) === next ? next : (ledger.report?.state ?? next);
  return faultIn(snapshot, reportingAs(ledger), expected, sessionOf(ledger));
}

export function repair(ledger: Ledger, fault?: Fault): Change {
  const { source } = reportingAs(ledger);
  if (fault === "foreign-session") {
    // Only a clear removes that session, and it takes the row along.
    const clear = { method: "pane.clear_agent_authority", params: { source } } as const;
    return { report: undefined, shownState: "unknown", owed: [clear] };
  }
  if (!isOfficial({ source }) || !ledger.session) return { report: undefined };
  // After a state that names a session it does not know, Herdr ignores `herdr:pi`. It takes one announcement to end
  // that, and another to change the session. Both are harmless on a healthy pane.
  return { report: undefined, owed: [announcement(ledger, "resume"), announcement(ledger, "resume")] };
}

/**
 * Herdr ignores a source whose `seq` mark lies in the future, as after the clock has stepped back, and it ignores
 * `herdr:pi` where it cannot see the process. Another source name gets past both. A higher `seq` would get past the
 * first, but would leave a mark that silences the next agent in this pane.
 */
function checkRepair(ledger: Ledger, snapshot: Snapshot, fault: Fault | undefined): Change {
  const hasAnotherHolder = (snapshot.agent ?? ledger.identity.agent) !== ledger.identity.agent;
  if (!fault || hasAnotherHolder || snapshot.session) return { ignoredRepairs: 0 };
  const ignoredRepairs = ledger.ignoredRepairs + 1;
  const spare = (ledger.stored.spare ?? 0) + 1;
  if (ignoredRepairs < IGNORED_REPAIRS_BEFORE_SPARE || spare > SPARE_SOURCES) return { ignoredRepairs };
  return { ...FORGIVEN, ...store(ledger, { spare }), presentation: undefined, sentResume: undefined };
}

export function compareRow(ledger: Ledger, snapshot: Snapshot, now: number): Change {
  // Herdr keeps the session only for our own source, so it has noticed this Pi after all.
  const isHeardAgain = ledger.stored.spare && snapshot.session && snapshot.session === sessionOf(ledger);
  if (isHeardAgain) return store(ledger, { spare: undefined });

  const fault = faultOf(ledger, snapshot);
  if (ledger.isRepairing) return { isRepairing: false, ...checkRepair(ledger, snapshot, fault) };
  if (!fault) {
    const strikes = afterNoFault(ledger.strikes, now);
    return { strikes, gaveUpOn: strikes.count === 0 ? undefined : ledger.gaveUpOn };
  }
  const strikes = afterFault(ledger.strikes, now, fault === "rival" ? MUST_HOLD_AGAINST_RIVAL_MS : MUST_HOLD_MS);
  const isQuestion = ledger.status?.state === "blocked";
  if (isBackingOff(ledger.strikes, now) && !isQuestion) return { strikes, gaveUpOn: fault };
  // The fault may mean that the pane is no longer ours, so that is asked again before the repair is sent.
  return { strikes, isRepairing: true, isPlaceSure: false, ...repair(ledger, fault) };
}
