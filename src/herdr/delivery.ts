// What to send next: a pure function of what is wanted and what Herdr has acknowledged.

import { isDeepStrictEqual } from "node:util";
import type { Status } from "../status/reducer.ts";
import { textStep } from "./labels.ts";
import type { Change, Ledger, Step } from "./ledger.ts";
import { READ_BACK, readSoon } from "./read-back.ts";
import { afterOffer, commandToOffer, resumeStep } from "./resume.ts";
import { toMessage } from "./text.ts";
import type { Reply } from "./wire.ts";

const FIRST_ATTEMPT_MS = 500;
const RETRY_MS = 1500;
const OUTAGE_PAUSE_MS = 1000;
export const MAX_UNREPORTED = 32;

export function wantStatus(ledger: Ledger, status: Status, now: number): Change {
  if (ledger.yields) return { status, textIsLost: false, ...readSoon(ledger, now) };
  const isTooLate = ledger.failures > 0 || ledger.unreported.length >= MAX_UNREPORTED;
  const earlier = isTooLate ? [] : ledger.unreported;
  if (status.state === ledger.status?.state) {
    return {
      status,
      textIsLost: false,
      pausedUntil: 0,
      unreported: earlier.length > 0 ? earlier.with(-1, status) : [],
    };
  }
  // A new state earns a repair even during a back-off, since it may be a question.
  const strikes = { ...ledger.strikes, nextRepairAt: 0 };
  return { status, textIsLost: false, pausedUntil: 0, unreported: [...earlier, status], strikes };
}

function owedStep({ owed: [request] }: Ledger): Step | undefined {
  return request && { request, answered: ({ owed }) => ({ owed: owed.filter((other) => other !== request) }) };
}

function reportStep(ledger: Ledger): Step | undefined {
  const { identity, session, unreported } = ledger;
  const status = unreported[0] ?? ledger.status;
  if (!status) return undefined;
  const { state } = status;
  const message = state === "blocked" ? toMessage(status.label ?? "Waiting for input") : undefined;
  const report = { source: identity.source, state, message };
  if (unreported.length === 0 && isDeepStrictEqual(report, ledger.report)) return undefined;
  const resume_argv = commandToOffer(ledger);
  const holder = identity.source;
  return {
    request: { method: "pane.report_agent", params: { ...identity, ...session?.ref, state, message, resume_argv } },
    answered(current, reply, now) {
      const offered = afterOffer(current, resume_argv, reply);
      // A refused command takes the state with it, so that state has to go again.
      if (offered.refusedResume) return offered;
      const rest = current.unreported.slice(current.unreported[0]?.state === state ? 1 : 0);
      return { ...offered, ...readSoon(current, now), holder, report, unreported: rest };
    },
    unanswered: (current) => ({ ...afterOffer(current, resume_argv), holder, report: undefined }),
  };
}

export function nextStep(ledger: Ledger, now: number): Step | undefined {
  if (!ledger.status || now < ledger.pausedUntil) return undefined;
  const row = ledger.yields ? undefined : (owedStep(ledger) ?? reportStep(ledger) ?? resumeStep(ledger));
  return row ?? textStep(ledger) ?? (now >= ledger.readAt ? READ_BACK : undefined);
}

/** When there will next be a step, if nothing else changes. */
export const nextStepAt = ({ pausedUntil, readAt }: Ledger, now: number): number =>
  now < pausedUntil ? pausedUntil : readAt;

export const timeoutFor = ({ failures }: Ledger): number => (failures === 0 ? FIRST_ATTEMPT_MS : RETRY_MS);

export function afterReply(ledger: Ledger, step: Step, reply: Reply, now: number): Change {
  if (reply.outcome !== "failed") return { ...step.answered(ledger, reply, now), failures: 0 };
  return {
    ...step.unanswered?.(ledger, now),
    failures: ledger.failures + 1,
    pausedUntil: ledger.failures > 0 ? now + OUTAGE_PAUSE_MS : 0,
    // States that Herdr has missed are history by the time that it is back.
    unreported: ledger.unreported.slice(-1),
  };
}
