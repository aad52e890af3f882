// The row's name and the label of its state, which together are its presentation. Herdr holds each notice for a second,
// and 0.8.2 cancels it if the presentation changes or lapses meanwhile. So ours never lapses, and it changes either
// just before the state does, or when no notice can be waiting.

import { isDeepStrictEqual } from "node:util";
import { type Change, isDeferring, type Ledger, nextStatus, type Step } from "./ledger.ts";
import type { Snapshot } from "./snapshot.ts";
import { toHeadline, toLabel } from "./text.ts";
import { metadataRequest } from "./tokens.ts";
import type { Metadata } from "./wire.ts";

export type Presentation = Pick<Metadata, "display_agent" | "state_labels">;

export const NO_PRESENTATION: Metadata = { clear_display_agent: true, clear_state_labels: true };

function wantedPresentation(ledger: Ledger): Presentation {
  const { identity, tokens = ledger.stored.tokens } = ledger;
  const status = nextStatus(ledger);
  const reason = toHeadline(status?.label);
  // Herdr shows idle as "done" until the pane has been looked at.
  const states = status?.state === "idle" ? ["idle", "done"] : [status?.state];
  return {
    display_agent: tokens?.session && toLabel(`${identity.agent} · ${tokens.session}`),
    state_labels: reason ? Object.fromEntries(states.map((state) => [state, reason])) : undefined,
  };
}

/** The step that brings the presentation up to date, if it is not. The caller decides whether now is a safe time. */
export function presentationStep(ledger: Ledger): Step | undefined {
  if (!ledger.labelled || (isDeferring(ledger) && !ledger.presentation)) return undefined;
  const presentation = isDeferring(ledger)
    ? { display_agent: undefined, state_labels: undefined }
    : wantedPresentation(ledger);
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
