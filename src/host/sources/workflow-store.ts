// Atomic 0.9.15 to 0.9.18 raise no event about a workflow, so we read their store. It is internal to Atomic. This
// file alone knows its shape, and a store of any other shape gives no holds.

import { quietly } from "../../runtime/quiet.ts";
import { fieldsOf, listOf } from "../../runtime/unchecked.ts";
import type { HostApi, HostModule } from "../api.ts";

const KEY = "workflows:store:v1";

export interface WorkflowState {
  id: string;
  state: "working" | "blocked";
}

/** Each wait for a person has an id of its own, so that a new one can be told from an old one. */
function statesOf(run: unknown): WorkflowState[] {
  const { id, status, endedAt, blockedAt, pendingPrompt, stages } = fieldsOf(run);
  if (endedAt !== undefined || (status !== "running" && status !== "pending")) return [];
  const waiting = listOf(stages)
    .map(fieldsOf)
    .filter((stage) => stage.status === "awaiting_input");
  // `blockedAt` marks a failure that Atomic cannot get past by itself, such as a missing login.
  const waits = [...waiting.map((stage) => stage.id), ...(pendingPrompt || blockedAt ? ["run"] : [])];
  if (waits.length === 0) return [{ id: `${id}`, state: "working" }];
  return waits.map((wait) => ({ id: `${id} ${wait}`, state: "blocked" }));
}

function findStore(pi: HostApi, { sessionScopedExtensionState }: HostModule): Record<string, unknown> {
  // Whatever this returned would be planted as the store, and break Atomic's workflows.
  function neverCreate(): never {
    throw new Error("There is no workflow store.");
  }
  try {
    return fieldsOf(sessionScopedExtensionState?.(pi.events, KEY, neverCreate));
  } catch {
    return {};
  }
}

/** Calls `onChange` now and at each change. It gives the function that unsubscribes, or nothing if there is no store. */
export function watchStore(
  pi: HostApi,
  hostModule: HostModule,
  onChange: (workflows: WorkflowState[]) => void,
): (() => void) | undefined {
  const store = findStore(pi, hostModule);
  const { runs, subscribeInvalidation } = store;
  if (typeof runs !== "function" || typeof subscribeInvalidation !== "function") return undefined;
  const notify = (): void => quietly(() => onChange(listOf(runs.call(store)).flatMap(statesOf)));
  notify();
  return subscribeInvalidation.call(store, notify);
}
