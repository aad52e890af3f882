// Takes our state off the pane while the agent goes on running.

import { mayWrite } from "../herdr/find-pane.ts";
import type { Pane } from "../herdr/pane.ts";
import { planLeaving, stateWrite } from "../herdr/plan.ts";
import type { Reporter } from "../herdr/reporter.ts";
import { exchange } from "../herdr/socket.ts";
import { type Counter, LONGEST_ATTEMPT_MS, nextSeq } from "../herdr/writer.ts";

/**
 * Herdr keeps a Pi's row for as long as the process runs, and ignores a release. A clear would hand the row to Herdr's
 * reading of the screen, whose first idle raises "finished", and would mute a reinstalled extension for the rest of
 * the session. So we set the row to `unknown`, which raises no alert, and remove our text.
 */
export async function markPiUnknown(
  reporter: Reporter,
  pane: Pane,
  counter: Counter,
  hasNoOwner: () => boolean,
): Promise<void> {
  const { desired, observed, place } = await reporter.inspect();
  if (!mayWrite(place) || observed.snapshot?.agent !== desired.identity.agent) return;
  const { method, params } = stateWrite(desired, observed).request;
  const unknown = { method, params: { ...params, state: "unknown", message: undefined, resume_argv: undefined } };
  const textRemoval = planLeaving(desired, observed, observed.snapshot, true);
  for (const request of [unknown, ...textRemoval]) {
    if (!hasNoOwner()) return;
    const addressed = { pane_id: pane.id, seq: nextSeq(counter), ...request.params };
    await exchange(pane.endpoint, request.method, addressed, LONGEST_ATTEMPT_MS);
  }
}
