// What an agent that exits says to Herdr, and the two ways of saying it: awaited, or from an `exit` handler.

import { erasure } from "./labels.ts";
import type { Ledger } from "./ledger.ts";
import { hasForeignSession, snapshotIn } from "./snapshot.ts";
import { restores } from "./version.ts";
import { type Identity, isOfficial, type Reply, type Request } from "./wire.ts";
import type { Writer } from "./writer.ts";

/** Atomic kills its extensions about 750 ms after a quit. */
const BUDGET_MS = 600;
/** Just past Herdr's 100 ms sleep. A request that takes longer is still applied after we have moved on. */
const STEP_MS = 110;

type Requests = Generator<Request, void, Reply>;

function* releaseRow(holder: Identity, bySignal: boolean): Requests {
  // A signal may be Herdr going down, and a release would throw away the command that brings us back.
  if (bySignal && restores(yield { method: "ping" })) return;
  if (!isOfficial(holder)) {
    // Only the holder can remove a nested agent's session. Left there, it mutes every later run in this pane.
    const snapshot = snapshotIn(yield { method: "pane.get" });
    if (!snapshot || hasForeignSession(snapshot, holder))
      yield { method: "pane.clear_agent_authority", params: { source: holder.source } };
  }
  const release: Request = { method: "pane.release_agent", params: holder };
  if ((yield release).outcome === "failed") yield release;
}

function* lastRequests(ledger: Ledger, bySignal: boolean): Requests {
  const { identity, holder = identity.source } = ledger;
  if (!ledger.yields) yield* releaseRow({ ...identity, source: holder }, bySignal);
  if (ledger.labelled) yield erasure(ledger);
}

export async function release(writer: Writer, ledger: Ledger, bySignal: boolean): Promise<void> {
  const deadline = Date.now() + BUDGET_MS;
  // The writer's handles do not keep the process alive, and the host is waiting for us.
  const keepAlive = setTimeout(() => {}, BUDGET_MS);
  // A release that overtakes the pane's first report does nothing, so the request in flight gets a moment.
  await Promise.race([writer.settled(), new Promise((resolve) => setTimeout(resolve, STEP_MS).unref())]);
  const requests = lastRequests(ledger, bySignal);
  for (let step = requests.next(); !step.done && Date.now() < deadline; ) {
    step = requests.next(await writer.send(step.value, ledger.paneId, Math.min(STEP_MS, deadline - Date.now())));
  }
  clearTimeout(keepAlive);
}

export function releaseBlocking(writer: Writer, ledger: Ledger, bySignal: boolean): void {
  const requests = lastRequests(ledger, bySignal);
  for (let step = requests.next(); !step.done; ) {
    step = requests.next(writer.sendBlocking(step.value, ledger.paneId, STEP_MS));
  }
}
