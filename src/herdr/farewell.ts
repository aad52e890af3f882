// What an agent that exits says to Herdr, and the two ways of saying it: awaited, or from an `exit` handler.

import { isFrozen, isOfficial, shownIn } from "./shown.ts";
import { restores } from "./version.ts";
import type { Identity, Reply, Request } from "./wire.ts";
import type { Writer } from "./writer.ts";

/** Atomic kills its extensions about 750 ms after a quit. */
const BUDGET_MS = 600;
/** Just past Herdr's 100 ms sleep. A request that takes longer is still applied after we have moved on. */
const STEP_MS = 110;

export type Farewell = Generator<Request, void, Reply>;

export function* releaseRow(holder: Identity, bySignal: boolean): Farewell {
  // A signal may be Herdr going down, and a release would throw away the command that brings us back.
  if (bySignal && restores(yield { method: "ping" })) return;
  if (!isOfficial(holder)) {
    // Only the holder can remove a nested agent's session. Left there, it mutes every later run in this pane.
    const shown = shownIn(yield { method: "pane.get" });
    if (!shown || isFrozen(shown, holder))
      yield { method: "pane.clear_agent_authority", params: { source: holder.source } };
  }
  const release: Request = { method: "pane.release_agent", params: holder };
  if ((yield release).outcome === "failed") yield release;
}

export async function sayFarewell(writer: Writer, farewell: Farewell): Promise<void> {
  const deadline = Date.now() + BUDGET_MS;
  // The writer's handles do not keep the process alive, and the host is waiting for us.
  const keepAlive = setTimeout(() => {}, BUDGET_MS);
  // A release that overtakes the pane's first report does nothing, so the request in flight gets a moment.
  await Promise.race([writer.stop(), new Promise((resolve) => setTimeout(resolve, STEP_MS).unref())]);
  for (let step = farewell.next(); !step.done && Date.now() < deadline; ) {
    step = farewell.next(await writer.sendLast(step.value, Math.min(STEP_MS, deadline - Date.now())));
  }
  clearTimeout(keepAlive);
}

export function sayFarewellBlocking(writer: Writer, farewell: Farewell): void {
  void writer.stop();
  for (let step = farewell.next(); !step.done; ) step = farewell.next(writer.sendLastBlocking(step.value, STEP_MS));
}
