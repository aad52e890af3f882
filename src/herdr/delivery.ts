// What to send next: a pure function of what is wanted and what Herdr has acknowledged. The order of the rules here is
// the order of priority.

import { givenNameStep, presentationStep } from "./labels.ts";
import { type Change, type Ledger, LONG_AGO, nextStatus, type Step } from "./ledger.ts";
import { checkPlace, findPlaceStep, mayWrite } from "./place.ts";
import { READ_BACK, readLater } from "./read-back.ts";
import { resumeStep } from "./resume.ts";
import { needsReport, reportStep, withoutHistory } from "./states.ts";
import { tokensStep } from "./tokens.ts";
import { LEARN_VERSION } from "./version.ts";
import type { Reply } from "./wire.ts";

const FIRST_ATTEMPT_MS = 500;
const RETRY_MS = 1500;
/** The pauses after each failure in a row. The first few are short, since a handoff takes the socket only briefly. */
const OUTAGE_PAUSES_MS = [0, 100, 200, 400, 400];
const LONGEST_PAUSE_MS = 1000;

function rowStep(ledger: Ledger): Step | undefined {
  const [request] = ledger.owed;
  if (request) return { request, answered: ({ owed }) => ({ owed: owed.filter((other) => other !== request) }) };

  const status = nextStatus(ledger);
  if (status?.state === "idle" && ledger.owesDone) {
    // Herdr announces "done" only at a step from work to idle, and it may have lost the work since we last looked.
    if (!ledger.hasJustRead) return READ_BACK;
    const showsWork = ledger.shownState === "working" || ledger.shownState === "blocked";
    if (!showsWork) return reportStep(ledger, { state: "working" });
  }
  if (!status || !needsReport(ledger)) return undefined;

  // Text that goes just before a change of state can only cancel a notice that the change would cancel anyway.
  const changesState = ledger.shownState !== undefined && ledger.shownState !== status.state;
  const textGoesFirst = changesState && status.state !== "working" && ledger.failures === 0;
  return (textGoesFirst ? presentationStep(ledger) : undefined) ?? reportStep(ledger, status);
}

const earliestTextAt = ({ shownState, noticeUntil }: Ledger): number =>
  shownState === "working" ? LONG_AGO : noticeUntil;

function textStep(ledger: Ledger, now: number): Step | undefined {
  const step = now >= earliestTextAt(ledger) ? presentationStep(ledger) : undefined;
  // Another reporter may have changed the state, and so raised a notice, since we last looked.
  if (step && !ledger.hasJustRead) return READ_BACK;
  return givenNameStep(ledger) ?? step ?? tokensStep(ledger, now);
}

function stepInOurPane(ledger: Ledger, now: number): Step | undefined {
  const row = ledger.yields ? undefined : (rowStep(ledger) ?? resumeStep(ledger));
  const step = row ?? (now >= ledger.readAt ? READ_BACK : textStep(ledger, now));
  return step && !ledger.isPlaceSure ? checkPlace(ledger) : step;
}

/** We keep asking until the pane is free. What happens meanwhile is not ours to announce there afterwards. */
function stepWhileShutOut(ledger: Ledger, now: number): Step | undefined {
  const { owedRelease: request } = ledger;
  if (request) return { request, sent: { owedRelease: undefined }, answered: () => ({}) };
  return ledger.isPlaceSure || (now < ledger.readAt && ledger.unreported.length === 0) ? undefined : checkPlace(ledger);
}

export function nextStep(ledger: Ledger, now: number): Step | undefined {
  if (!ledger.status || now < ledger.pausedUntil) return undefined;
  if (!ledger.hasPinged) return LEARN_VERSION;
  return findPlaceStep(ledger) ?? (mayWrite(ledger) ? stepInOurPane(ledger, now) : stepWhileShutOut(ledger, now));
}

/** There is nothing to send. What we have just seen starts to go stale, except that our own pane stays ours. */
export function atRest(ledger: Ledger, now: number): Change {
  const stale = { hasJustRead: false, isPlaceSure: ledger.isPlaceSure && ledger.place === "own" };
  if (mayWrite(ledger) || !ledger.isPlaceSure || now < ledger.pausedUntil) return stale;
  const unsent = { report: undefined, shownState: undefined, presentation: undefined, tokensSentAt: LONG_AGO };
  return { ...stale, ...unsent, ...readLater(ledger, now), unreported: [], owesDone: false, isRepairing: false };
}

/** When there will next be a step, if nothing else changes. */
export function nextStepAt(ledger: Ledger, now: number): number {
  if (now < ledger.pausedUntil) return ledger.pausedUntil;
  const isTextWaiting = mayWrite(ledger) && presentationStep(ledger) !== undefined;
  return Math.min(ledger.readAt, isTextWaiting ? ledger.noticeUntil : ledger.readAt);
}

export const timeoutFor = ({ failures }: Ledger): number => (failures === 0 ? FIRST_ATTEMPT_MS : RETRY_MS);

export function afterReply(ledger: Ledger, step: Step, reply: Reply, now: number): Change {
  if (reply.outcome !== "failed") return { ...step.answered(ledger, reply, now), failures: 0 };
  return {
    failures: ledger.failures + 1,
    pausedUntil: now + (OUTAGE_PAUSES_MS[ledger.failures] ?? LONGEST_PAUSE_MS),
    unreported: withoutHistory(ledger.unreported),
    // The request may have been applied all the same, and may have raised a notice.
    noticeUntil: now + ledger.noticeMs,
    hasJustRead: false,
  };
}
