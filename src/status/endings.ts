// How the last work ended. Only the endings that are listed as good show as a plain "done". Every other one leaves a
// mark on the row, until the next run.

import type { AgentEvent } from "./events.ts";
import type { Facts } from "./holds.ts";
import { type Ending, FAILED, type Status } from "./types.ts";
import { changedWorkflows } from "./workflows.ts";

/** This bounds the list while one long job keeps the agent from resting. */
const MAX_JOB_ENDINGS = 16;
const COMPACTION = "compaction";

export interface Endings extends Pick<Facts, "ending"> {
  /** Background jobs that have not ended well. We show that once all work is over, because a job may wake the agent. */
  jobEndings?: readonly Ending[];
  /** A typed prompt has finished, or something has failed, and the user has not been alerted yet. */
  isAlertDue?: boolean;
}

type State = Facts & Endings;

const isInRun = ({ run }: Facts): boolean => run.phase !== "none";

const withEnding = (state: State, ending: Ending): State => ({
  ...state,
  ending,
  isAlertDue: state.isAlertDue || ending.outcome === "failed",
});

/** The jobs that an event tells of, each with its ending if that was not a good one. */
function jobsIn(before: State, event: AgentEvent): { job: string; ending?: Ending }[] {
  if (event.type !== "bus-message") return changedWorkflows(before.workflows, event);
  const { id, opens, ending } = event;
  // Kimchi repeats a Ferment's last status, as when the user clears it, so only the end of one that was open is news.
  const wasOpen = before.announced.some((open) => open.id === id);
  return id !== undefined && (opens || wasOpen) ? [{ job: id, ending }] : [];
}

/** A job that is resumed takes back its earlier ending. */
function afterJobs(before: State, state: State, event: AgentEvent): State {
  const jobs = jobsIn(before, event);
  if (jobs.length === 0) return state;
  const isOutdated = (ending: Ending | undefined): boolean => jobs.some(({ job }) => job === ending?.job);
  const kept = (state.jobEndings ?? []).filter((ending) => !isOutdated(ending));
  const added = jobs.flatMap(({ job, ending }) => (ending ? [{ ...ending, job }] : []));
  const jobEndings = [...kept, ...added].slice(-MAX_JOB_ENDINGS);
  return { ...state, jobEndings, ending: isOutdated(state.ending) ? undefined : state.ending };
}

/** Only `/compact` has an ending of its own. A compaction that the host starts is part of its run. */
function compactionEnding({ compaction }: Facts, after: Facts, event: AgentEvent): Ending | undefined {
  if (!compaction.isManual || after.compaction.giveUpAt !== undefined || event.type === "reload") return undefined;
  if (event.type === "compaction-ended" || event.type === "attempt-started") return undefined;
  if (event.type === "compaction-aborted" || ("aborted" in event && event.aborted))
    return { outcome: "aborted", job: COMPACTION };
  return { outcome: "failed", failure: "failure" in event ? event.failure : undefined, job: COMPACTION };
}

/** `state` has the facts after the event, and the endings from before it. */
export function reduceEndings(before: State, state: State, event: AgentEvent): Endings {
  const ofCompaction = compactionEnding(before, state, event);
  if (ofCompaction) return withEnding(state, ofCompaction);
  if (isInRun(state) && !isInRun(before)) return { ...state, ending: { outcome: "finished" } };
  if (event.type === "chat-cleared" && !isInRun(state)) return { ...state, ending: undefined };
  // Esc can mark a run as aborted after it has ended, while the host compacts.
  const hasNewOutcome = isInRun(before) || state.run.outcome !== before.run.outcome;
  if (!isInRun(state) && hasNewOutcome && event.type !== "reload") {
    const { outcome = "finished", failure } = state.run;
    // Newer hosts say that they are busy during `/compact`, which makes a run that has no outcome of its own.
    const ending = state.ending?.job === COMPACTION ? state.ending : { outcome, failure };
    return withEnding({ ...state, isAlertDue: state.isAlertDue || before.run.isTyped }, ending);
  }
  if (event.type === "abandoned-row-found" && !isInRun(state)) {
    return { ...state, ending: { outcome: "failed", failure: "interrupted", isKnown: event.isUserPresent } };
  }
  if (event.type === "compaction-started" && state.ending?.job === COMPACTION) return { ...state, ending: undefined };
  // Atomic 0.9.19 says that a workflow gave up only after it has listed it as failed.
  if (event.type === "workflow-ended" && event.status === "blocked") {
    const giveUp = (ending: Ending): Ending =>
      ending.job === event.id ? { ...ending, failure: "unfinished" } : ending;
    return { ...state, jobEndings: state.jobEndings?.map(giveUp) };
  }
  return afterJobs(before, state, event);
}

/** Background work that begins after Esc is not what the user stopped. Any other mark stays until the next run. */
export const endingAfterNewWork = ({ ending }: Endings): Ending =>
  ending && ending.outcome !== "aborted" ? ending : { outcome: "finished" };

/** All work is over, so a job's ending shows now. A run's own failure comes first, since it says what to mend. */
export function afterAllWork(state: Endings): Endings {
  const { jobEndings = [], ending } = state;
  const failures = [ending, ...jobEndings.toReversed()].filter((each) => each?.outcome === "failed");
  const worst = failures[0] ?? jobEndings.at(-1);
  const hasNewFailure = jobEndings.some(({ outcome }) => outcome === "failed");
  return { ending: worst ?? ending, jobEndings: undefined, isAlertDue: state.isAlertDue || hasNewFailure };
}

export const failureOf = ({ ending }: Endings): Status["failure"] =>
  ending?.outcome === "failed" ? (ending.failure ?? "error") : undefined;

const LABELS = { finished: undefined, asks: "asks", aborted: "stopped", failed: FAILED } as const;

export function idleStatus(state: Endings): Status {
  const outcome = state.ending?.outcome;
  return { state: "idle", label: outcome && LABELS[outcome], failure: failureOf(state), ending: outcome };
}
