// What an agent that exits says to Herdr, as a sequence of requests that may each depend on the last reply.

import { NO_PRESENTATION } from "./labels.ts";
import { type Ledger, reportingAs } from "./ledger.ts";
import { askWhoIsIn, placeIn } from "./place.ts";
import { hasCommandToProtect } from "./resume.ts";
import { hasForeignSession, type Snapshot, snapshotIn } from "./snapshot.ts";
import { deletionOf, metadataRequest, tokensStillOurs } from "./tokens.ts";
import { isOfficial, type Reply, type Request } from "./wire.ts";

export type Requests<Result = void> = Generator<Request, Result, Reply>;

/** A release under our source would also remove the row of another agent of the same kind. */
function* isPaneOurs(ledger: Ledger): Requests<boolean> {
  if (ledger.place === "own" && ledger.isPlaceSure) return true;
  const reply = yield askWhoIsIn(ledger.paneId);
  const place = reply.outcome === "failed" ? ledger.place : placeIn(ledger, reply);
  if (place === "unknown") return ledger.stored.holder !== undefined;
  return place !== "taken" && place !== "lost";
}

function* releaseRow(ledger: Ledger, snapshot: Snapshot | undefined): Requests {
  const holder = { ...ledger.identity, source: ledger.stored.holder ?? reportingAs(ledger).source };
  // Only the holder can remove a nested agent's session. Left there, it mutes every later run in this pane.
  if (!isOfficial(holder) && (!snapshot || hasForeignSession(snapshot, holder))) {
    yield { method: "pane.clear_agent_authority", params: { source: holder.source } };
  }
  const release: Request = { method: "pane.release_agent", params: holder };
  if ((yield release).outcome === "failed") yield release;
}

export function* lastRequests(ledger: Ledger, bySignal: boolean): Requests {
  if (!(yield* isPaneOurs(ledger))) return;
  const snapshot = snapshotIn(yield { method: "pane.get" });
  if (ledger.defersTo && snapshot?.sessionSource === ledger.defersTo) return;
  // A signal may be Herdr going down, and a release would throw away the command that brings us back.
  const keepsRow = ledger.yields || (bySignal && hasCommandToProtect(ledger));
  if (!keepsRow) yield* releaseRow(ledger, snapshot);
  // Metadata outlives a release.
  const tokens = deletionOf(tokensStillOurs(ledger, snapshot));
  if (ledger.labelled) yield metadataRequest(ledger, { ...NO_PRESENTATION, tokens });
}
