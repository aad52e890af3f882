// The sidebar's text: why the agent is in its state, and tokens about its session. Only changes are sent.

import { isDeepStrictEqual } from "node:util";
import type { Ledger, Step } from "./ledger.ts";
import type { Snapshot } from "./snapshot.ts";
import { toLabel } from "./text.ts";
import type { Metadata, Request } from "./wire.ts";

const TOKEN_KEYS = ["session", "model", "context", "cost"] as const;

export type Tokens = { [Key in (typeof TOKEN_KEYS)[number]]?: string };
export type Presentation = Pick<Metadata, "display_agent" | "state_labels">;

export const cleanTokens = (tokens: Tokens): Tokens =>
  Object.fromEntries(TOKEN_KEYS.map((key) => [key, toLabel(tokens[key])]));

function presentationOf({ identity, tokens, status }: Ledger): Presentation {
  const reason = toLabel(status?.label);
  // Herdr shows idle as "done" until the pane has been looked at.
  const states = status?.state === "idle" ? ["idle", "done"] : [status?.state];
  return {
    display_agent: tokens.session && toLabel(`${identity.agent} · ${tokens.session}`),
    state_labels: reason ? Object.fromEntries(states.map((state) => [state, reason])) : undefined,
  };
}

function textRequest({ identity, sentText }: Ledger, presentation: Presentation, wanted: Tokens): Request {
  const keys = TOKEN_KEYS.filter((key) => !sentText || sentText.tokens[key] !== wanted[key]);
  const tokens = Object.fromEntries(keys.map((key) => [key, wanted[key] ?? null]));
  // A report replaces the name and labels as a whole, but one with a `clear_` flag only patches them.
  const isEmpty = !presentation.display_agent && !presentation.state_labels;
  const fields = isEmpty ? { clear_display_agent: true, clear_state_labels: true } : presentation;
  return { method: "pane.report_metadata", params: { ...identity, ...fields, tokens } };
}

export function textStep(ledger: Ledger): Step | undefined {
  const sentText = { presentation: presentationOf(ledger), tokens: ledger.tokens };
  if (!ledger.labelled || ledger.textIsLost || isDeepStrictEqual(sentText, ledger.sentText)) return undefined;
  return {
    request: textRequest(ledger, sentText.presentation, sentText.tokens),
    answered: () => ({ sentText }),
    unanswered: () => ({ sentText: undefined, textIsLost: true }),
  };
}

export function showsOurText({ labelled, sentText, identity }: Ledger, snapshot: Snapshot): boolean {
  if (!labelled || !sentText) return !labelled;
  const has = (actual: Record<string, unknown>, expected: object = {}): boolean =>
    Object.entries(expected).every(([key, text]) => text === undefined || actual[key] === text);
  const { display_agent: displayAgent, state_labels } = sentText.presentation;
  const isPresented = has(snapshot.stateLabels, state_labels) && has({ ...snapshot }, { displayAgent });
  // Herdr hides the name and labels while the row is not ours.
  return (isPresented || snapshot.agent !== identity.agent) && has(snapshot.tokens, sentText.tokens);
}

/** The request that takes all of our text off the pane. Metadata outlives a release. */
export const erasure = (ledger: Ledger): Request => textRequest({ ...ledger, sentText: undefined }, {}, {});
