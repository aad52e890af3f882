// The row's name and the label of its state, which together are its presentation. Herdr holds each notice for a second,
// and 0.8.2 cancels it if the presentation changes or lapses meanwhile. So ours never lapses, and it changes either
// just before the state does, or when no notice can be waiting.

import { isDeepStrictEqual } from "node:util";
import { reasonFor, toLabel } from "../status/text.ts";
import { fieldsOf, textOf } from "../unchecked.ts";
import { type Change, isDeferring, type Ledger, nextStatus, type Step } from "./ledger.ts";
import type { Snapshot } from "./snapshot.ts";
import { metadataRequest } from "./tokens.ts";
import { type Metadata, resultOf } from "./wire.ts";

export type Presentation = Pick<Metadata, "display_agent" | "state_labels">;

export const NO_PRESENTATION: Metadata = { clear_display_agent: true, clear_state_labels: true };

/** The default sidebar shows about this much of a row's name, and nothing else of ours. */
const COLUMNS = 22;
const SEPARATOR = " · ";
const SHORTEST_NAME = 12;

/** A long name is shortened so that the reason can still be read. */
function makingRoom(name: string, reason: string): string {
  const room = Math.max(SHORTEST_NAME, COLUMNS - SEPARATOR.length - reason.length);
  return name.length > room ? `${name.slice(0, room - 1)}…` : name;
}

function wantedPresentation(ledger: Ledger): Presentation {
  const { identity, givenName, tokens = ledger.stored.tokens } = ledger;
  const status = isDeferring(ledger) ? undefined : nextStatus(ledger);
  const reason = status && reasonFor(status);
  const session = status && tokens?.session;
  // Ours is displayed in place of the name that the user gave, so it has to include that name.
  const name = givenName ?? identity.agent;
  const parts = [reason ? makingRoom(name, reason) : name, reason, session].filter(Boolean);
  // Herdr shows idle as "done" until the pane has been looked at.
  const states = status?.state === "idle" ? ["idle", "done"] : [status?.state];
  return {
    display_agent: parts.length > 1 ? toLabel(parts.join(SEPARATOR)) : undefined,
    state_labels: reason ? Object.fromEntries(states.map((state) => [state, reason])) : undefined,
  };
}

/** The name that the user gave with `herdr agent rename` is not in a snapshot, so it is read after each one. */
export function givenNameStep(ledger: Ledger): Step | undefined {
  const isNeeded = ledger.status?.state !== "idle" || wantedPresentation(ledger).display_agent !== undefined;
  if (!ledger.labelled || !ledger.isNameStale || !isNeeded) return undefined;
  return {
    request: { method: "agent.get", params: { target: ledger.paneId } },
    sent: { isNameStale: false },
    answered: (_ledger, reply) => ({ givenName: textOf(fieldsOf(resultOf(reply).agent).name) }),
  };
}

/** The step that brings the presentation up to date, if it is not. The caller decides whether now is a safe time. */
export function presentationStep(ledger: Ledger): Step | undefined {
  if (!ledger.labelled || (isDeferring(ledger) && !ledger.presentation)) return undefined;
  const presentation = wantedPresentation(ledger);
  if (isDeepStrictEqual(presentation, ledger.presentation)) return undefined;
  // A report replaces the name and labels as a whole, but Herdr refuses one that has neither.
  const isEmpty = !presentation.display_agent && !presentation.state_labels;
  return {
    request: metadataRequest(ledger, isEmpty ? NO_PRESENTATION : presentation),
    sent: { presentation: undefined },
    answered: () => ({ presentation }),
  };
}

/** Text that has gone is sent again. Text that another source has replaced is not fought over. */
export function comparePresentation({ presentation, identity }: Ledger, snapshot: Snapshot): Change {
  // Herdr hides the presentation while the row is not ours.
  if (!presentation || snapshot.agent !== identity.agent) return {};
  const lacksName = presentation.display_agent && !snapshot.displayAgent;
  const lacksLabel = Object.keys(presentation.state_labels ?? {}).some((state) => !snapshot.stateLabels[state]);
  return lacksName || lacksLabel ? { presentation: undefined } : {};
}
