// Which pane is ours. `HERDR_PANE_ID` is only where to start looking: Herdr gives a moved pane's old id to a new pane
// after a handoff, and a tmux server hands the id of the pane that started it to every later window.

import { fieldsOf, listOf, textOf } from "../unchecked.ts";
import { agentIn, type Foreground, foregroundIn, isAtShellPrompt } from "./foreground.ts";
import { type Change, type Ledger, type Step, store } from "./ledger.ts";
import { restores } from "./version.ts";
import { type Reply, type Request, resultOf } from "./wire.ts";

export type Place =
  | "unknown"
  /** We are in the pane's foreground. */
  | "own"
  /** We are out of Herdr's sight, as in tmux or a container, and no other agent is in the pane. */
  | "borrowed"
  /** Another agent is in the pane's foreground. */
  | "taken"
  /** The pane's shell is at its prompt, as after Ctrl+Z, and Herdr 0.9 removes any row from such a pane. */
  | "suspended"
  /** No pane has our id, or the one that has it is not the one that we were seen in. */
  | "lost";

export const mayWrite = ({ place }: Ledger): boolean => place === "own" || place === "borrowed";

const runsUs = ({ pids }: Ledger, foreground: Foreground): boolean => pids.some((pid) => foreground.pids.includes(pid));

export function placeIn(ledger: Ledger, reply: Reply): Place {
  // A Herdr that cannot say who is in a pane leaves us nothing but the id.
  if (reply.outcome !== "ok") return reply.error === "pane_not_found" ? "lost" : "own";
  const foreground = foregroundIn(reply);
  const { shellPid, version } = ledger.stored;
  if (runsUs(ledger, foreground)) return "own";
  if (shellPid !== undefined && shellPid !== foreground.shellPid) return "lost";
  if (agentIn(foreground, ledger.identity.agent)) return "taken";
  return isAtShellPrompt(foreground) && restores(version) ? "suspended" : "borrowed";
}

/** A row that we leave behind would hide the agent that has arrived. One of our own name simply replaces it. */
function makeRoom({ identity, report }: Ledger, foreground: Foreground): Change {
  const arrival = agentIn(foreground, identity.agent);
  if (!report || !arrival || arrival === identity.agent) return {};
  return { owedRelease: { method: "pane.release_agent", params: { ...identity, source: report.source } } };
}

function settleIn(ledger: Ledger, reply: Reply): Change {
  const place = placeIn(ledger, reply);
  const foreground = foregroundIn(reply);
  const found = { place, isPlaceSure: true, search: undefined, paneId: foreground.paneId ?? ledger.paneId };
  if (place === "own" && typeof foreground.shellPid === "number") {
    return { ...found, ...store(ledger, { shellPid: foreground.shellPid }) };
  }
  return place === "taken" ? { ...found, ...makeRoom(ledger, foreground) } : found;
}

export const askWhoIsIn = (paneId: string): Request => ({ method: "pane.process_info", params: { pane_id: paneId } });

function isOurs(ledger: Ledger, reply: Reply): boolean {
  const foreground = foregroundIn(reply);
  const { shellPid } = ledger.stored;
  return runsUs(ledger, foreground) || (shellPid !== undefined && shellPid === foreground.shellPid);
}

/** Asks who is in the pane. Where we had no idea, or have just lost the pane, all the others are asked too. */
export const checkPlace = ({ paneId }: Ledger): Step => ({
  request: askWhoIsIn(paneId),
  answered(ledger, reply) {
    const change = settleIn(ledger, reply);
    const isNews = ledger.place === "unknown" || (change.place === "lost" && ledger.place !== "lost");
    return isNews && change.place !== "own" && !isOurs(ledger, reply) ? { ...change, search: "all" } : change;
  },
});

const LIST_PANES: Step = {
  request: { method: "pane.list" },
  answered: (_ledger, reply) => ({
    search: listOf(resultOf(reply).panes).flatMap((pane) => textOf(fieldsOf(pane).pane_id) ?? []),
  }),
};

export function findPlaceStep(ledger: Ledger): Step | undefined {
  if (ledger.place === "unknown") return checkPlace(ledger);
  if (ledger.search === "all") return LIST_PANES;
  const [candidate, ...rest] = ledger.search ?? [];
  if (!candidate) return undefined;
  return {
    request: askWhoIsIn(candidate),
    answered: (current, reply) => (isOurs(current, reply) ? settleIn(current, reply) : { search: rest }),
  };
}
