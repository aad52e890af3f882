// Records how the last work ended, and gives the idle status that says so. Only work that is known to have finished
// well shows as a plain "done". Any other ending labels the row "asks", "stopped" or "failed" until the next run.
//
// A run's ending is recorded at once. A background job's ending waits in `jobEndings` until all work is over.

import type { AgentEvent } from "./events.ts";
import type { Facts } from "./holds.ts";
import { type Ending, FAILED, type Status } from "./types.ts";
import { changedWorkflows } from "./workflows.ts";

/** Bounds `jobEndings`, which keeps growing while one long job keeps the agent from going idle. */
const MAX_JOB_ENDINGS = 16;
/** The `job` in the ending of a `/compact`. */
const COMPACTION = "compaction";

export interface Endings extends Pick<Facts, "ending"> {
  /** Background jobs that ended badly. They show only once all work is over, because a job may wake the agent. */
  jobEndings?: readonly Ending[];
  /** A typed prompt has finished, or something has failed, and the user has not been alerted yet. */
  isAlertDue?: boolean;
}

type FactsAndEndings = Facts & Endings;

const isInRun = ({ run }: Facts): boolean => run.phase !== "none";

const withEnding = (state: FactsAndEndings, ending: Ending): FactsAndEndings => ({
  ...state,
  ending,
  isAlertDue: state.isAlertDue || ending.outcome === "failed",
});

/** The background jobs that an event starts or ends, each with its ending if it ended badly. */
function jobsIn(before: FactsAndEndings, event: AgentEvent): { job: string; ending?: Ending }[] {
  if (event.type !== "bus-message") return changedWorkflows(before.workflows, event);
  const { id, opens, ending } = event;
  // Kimchi repeats a Ferment's last status, as when the user clears it, so an end counts only for a job that was open.
  const wasOpen = before.announced.some((open) => open.id === id);
  return id !== undefined && (opens || wasOpen) ? [{ job: id, ending }] : [];
}

/** Records the endings of the jobs in an event. A job that starts or ends again loses its earlier ending. */
function afterJobs(before: FactsAndEndings, state: FactsAndEndings, event: AgentEvent): FactsAndEndings {
  const jobs = jobsIn(before, event);
  if (jobs.length === 0) return state;
  const isOutdated = (ending: Ending | undefined): boolean => jobs.some(({ job }) => job === ending?.job);
  const kept = (state.jobEndings ?? []).filter((ending) => !isOutdated(ending));
  const added = jobs.flatMap(({ job, ending }) => (ending ? [{ ...ending, job }] : []));
  const jobEndings = [...kept, ...added].slice(-MAX_JOB_ENDINGS);
  return { ...state, jobEndings, ending: isOutdated(state.ending) ? undefined : state.ending };
}

/** The ending of a `/compact` that has just failed or been cancelled. An automatic compaction is part of its run. */
function compactionEnding({ compaction }: Facts, after: Facts, event: AgentEvent): Ending | undefined {
  if (!compaction.isManual || after.compaction.giveUpAt !== undefined || event.type === "reload") return undefined;
  if (event.type === "compaction-ended" || event.type === "attempt-started") return undefined;
  if (event.type === "compaction-aborted" || ("aborted" in event && event.aborted))
    return { outcome: "aborted", job: COMPACTION };
  return { outcome: "failed", failure: "failure" in event ? event.failure : undefined, job: COMPACTION };
}

/** `state` has the facts after the event, and the endings from before it. */
export function reduceEndings(before: FactsAndEndings, state: FactsAndEndings, event: AgentEvent): Endings {
  const ofCompaction = compactionEnding(before, state, event);
  if (ofCompaction) return withEnding(state, ofCompaction);
  // A new run clears the last ending's label.
  if (isInRun(state) && !isInRun(before)) return { ...state, ending: { outcome: "finished" } };
  if (event.type === "chat-cleared" && !isInRun(state)) return { ...state, ending: undefined };
  // A run has just ended, or its outcome has changed since: Esc can abort it while the host compacts afterwards.
  const hasNewOutcome = isInRun(before) || state.run.outcome !== before.run.outcome;
  if (!isInRun(state) && hasNewOutcome && event.type !== "reload") {
    const { outcome = "finished", failure } = state.run;
    // Newer hosts are busy during `/compact`, which we take for a run. That run must not replace the compaction's
    // ending.
    const ending = state.ending?.job === COMPACTION ? state.ending : { outcome, failure };
    return withEnding({ ...state, isAlertDue: state.isAlertDue || before.run.isTyped }, ending);
  }
  if (event.type === "abandoned-row-found" && !isInRun(state)) {
    return { ...state, ending: { outcome: "failed", failure: "interrupted", isKnown: event.isUserPresent } };
  }
  if (event.type === "compaction-started" && state.ending?.job === COMPACTION) return { ...state, ending: undefined };
  // Atomic 0.9.19 says that a workflow gave up only after it has listed it as failed.
  if (event.type === "workflow-ended" && event.status === "blocked") {
    const markUnfinished = (ending: Ending): Ending =>
      ending.job === event.id ? { ...ending, failure: "unfinished" } : ending;
    return { ...state, jobEndings: state.jobEndings?.map(markUnfinished) };
  }
  return afterJobs(before, state, event);
}

/**
 * The ending once new work has begun. "stopped" is cleared, because the new work is not what the user stopped. "asks"
 * and "failed" stay until the next run.
 */
export const endingAfterNewWork = ({ ending }: Endings): Ending =>
  ending && ending.outcome !== "aborted" ? ending : { outcome: "finished" };

/**
 * Chooses the ending to show when all work is over. A run's own failure comes first, because it says what to fix. Next
 * is the newest failure of a job, and then any other ending of a job.
 */
export function afterAllWork(state: Endings): Endings {
  const { jobEndings = [], ending } = state;
  const failures = [ending, ...jobEndings.toReversed()].filter((each) => each?.outcome === "failed");
  const worst = failures[0] ?? jobEndings.at(-1);
  const hasNewFailure = jobEndings.some(({ outcome }) => outcome === "failed");
  return { ending: worst ?? ending, jobEndings: undefined, isAlertDue: state.isAlertDue || hasNewFailure };
}

export const lastFailure = ({ ending }: Endings): Status["failure"] =>
  ending?.outcome === "failed" ? (ending.failure ?? "error") : undefined;

const LABELS = { finished: undefined, asks: "asks", aborted: "stopped", failed: FAILED } as const;

export function idleStatus(state: Endings): Status {
  const outcome = state.ending?.outcome;
  return { state: "idle", label: outcome && LABELS[outcome], failure: lastFailure(state), ending: outcome };
}
