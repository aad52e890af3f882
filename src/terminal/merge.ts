// What the terminal is told, as a pure function of our status and of the host's own last report, if it makes any.
// Either can know of a question or of work that the other does not, so the agent is at rest only when both say so.

import { FAILED, type Status } from "../status/reducer.ts";
import { reasonFor, toHeadline } from "../status/text.ts";
import type { Report } from "./protocol.ts";

function stateOf(ours: Status | undefined, theirs: Report | undefined): Report["state"] {
  if (theirs?.state === "clear" || (!ours && !theirs)) return "clear";
  for (const state of ["blocked", "working"] as const) {
    if (ours?.state === state || theirs?.state === state) return state;
  }
  if (ours?.label === FAILED || theirs?.state === "error") return "error";
  if (ours?.ending) return ours.ending === "finished" ? "done" : "idle";
  // Only the host knows of a run that ended before we were loaded.
  return theirs?.state ?? "idle";
}

export function mergeReports(ours: Status | undefined, theirs: Report | undefined): Report {
  const state = stateOf(ours, theirs);
  switch (state) {
    case "blocked": {
      const question = ours?.state === state ? ours : { state, kind: theirs?.kind, label: theirs?.message };
      return { state, kind: question.kind ?? "question", message: reasonFor(question) };
    }
    case "working":
    case "done": {
      // In these two states a host's message is its session's name, which still holds while we keep the job open.
      const hasName = theirs?.state === "working" || theirs?.state === "done";
      const label = ours?.state === state ? ours.label : undefined;
      return { state, message: toHeadline(label) ?? (hasName ? theirs.message : undefined) };
    }
    case "error":
      // The host's message is the provider's error, which can quote a prompt or a key.
      return { state, message: FAILED };
    case "idle":
    case "clear":
      return { state };
  }
}
