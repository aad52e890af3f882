// Reporting the state: the queue of changes that Herdr has yet to hear, and the request for the next of them.

import { isDeepStrictEqual } from "node:util";
import type { Status } from "../status/reducer.ts";
import { toMessage } from "../status/text.ts";
import { type Change, type Ledger, LONG_AGO, nextStatus, reportingAs, type Step, store } from "./ledger.ts";
import { readSoon } from "./read-back.ts";
import { afterOffer, commandToOffer } from "./resume.ts";

export const MAX_UNREPORTED = 32;

/** States that Herdr has missed are history, except for work that has ended: without it there is no "done". */
export function withoutHistory(unreported: readonly Status[]): readonly Status[] {
  const newest = unreported.slice(-1);
  const work = unreported.findLast(({ state }) => state === "working");
  return work && newest[0]?.state === "idle" ? [work, ...newest] : newest;
}

export function wantStatus(ledger: Ledger, status: Status, now: number): Change {
  const { unreported } = ledger;
  if (status.state === ledger.status?.state) {
    return { status, unreported: unreported.length > 0 ? unreported.with(-1, status) : [] };
  }
  const began =
    ledger.stored.began?.state === status.state ? {} : store(ledger, { began: { state: status.state, at: now } });
  // The reporter that holds the pane sees this change too, and raises a notice for it.
  if (ledger.yields) return { ...began, status, noticeUntil: now + ledger.noticeMs, ...readSoon(ledger, now) };
  const isBehind = ledger.failures > 0 || unreported.length >= MAX_UNREPORTED;
  return {
    ...began,
    status,
    unreported: isBehind ? withoutHistory([...unreported, status]) : [...unreported, status],
    // A new state ends the pause of an outage, and earns one repair even during a back-off.
    pausedUntil: LONG_AGO,
    strikes: { ...ledger.strikes, nextRepairAt: LONG_AGO },
  };
}

function reportOf(ledger: Ledger, { state, label }: Status): NonNullable<Ledger["report"]> {
  const message = state === "blocked" ? toMessage(label ?? "Waiting for input") : undefined;
  return { source: reportingAs(ledger).source, state, message };
}

export function needsReport(ledger: Ledger): boolean {
  const status = nextStatus(ledger);
  return !!status && (ledger.unreported.length > 0 || !isDeepStrictEqual(reportOf(ledger, status), ledger.report));
}

export function reportStep(ledger: Ledger, status: Status): Step {
  const report = reportOf(ledger, status);
  const { source, state } = report;
  const resume_argv = commandToOffer(ledger);
  const raisesNotice = state !== "working" && state !== ledger.shownState;
  const hasResume = ledger.stored.hasResume || resume_argv !== undefined;
  return {
    request: {
      method: "pane.report_agent",
      params: { ...ledger.identity, ...ledger.session?.ref, ...report, resume_argv },
    },
    sent: { report: undefined, shownState: undefined, ...store(ledger, { holder: source, hasResume }) },
    answered(current, reply, now) {
      const offered = resume_argv && afterOffer(ledger, current, resume_argv, reply);
      // A refused command takes the state with it, so that state has to go again.
      if (offered?.refusedResume) return offered;
      return {
        ...offered,
        ...readSoon(current, now),
        report,
        shownState: state,
        unreported: current.unreported.slice(current.unreported[0]?.state === state ? 1 : 0),
        noticeUntil: raisesNotice ? now + current.noticeMs : current.noticeUntil,
        // An idle that Herdr may have swallowed leaves the "done" owed, until a new read has settled it.
        owesDone: state === "working" || (current.owesDone && (state === "blocked" || current.isFirstIdleSilent)),
        hasJustRead: false,
      };
    },
  };
}
