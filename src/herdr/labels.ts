// The sidebar's text: why the agent is in its state, and tokens about its session. Only changes are sent.

import { isDeepStrictEqual } from "node:util";
import { quietly } from "../quiet.ts";
import type { Status } from "../status/reducer.ts";
import type { Shown } from "./shown.ts";
import { toLabel } from "./text.ts";
import type { Identity, Metadata, Request, Send } from "./wire.ts";

const TOKEN_KEYS = ["session", "model", "context", "cost"] as const;

export type Tokens = { [Key in (typeof TOKEN_KEYS)[number]]?: string };

interface Text {
  tokens: Tokens;
  stateLabels?: Record<string, string>;
}

export interface Labels {
  setStatus(status: Status): void;
  setTokens(tokens: Tokens): void;
  /** False if the pane lacks some of our text, or if the last report of it was lost. */
  areIn(shown: Shown): boolean;
  resend(): void;
  /** The request that takes all of it off the pane. Metadata outlives a release. */
  erasure(): Request;
}

export function createLabels(identity: Identity, ask: Send): Labels {
  let wanted: Text = { tokens: {} };
  let sent: Text | undefined;
  let sending = false;

  /** The default sidebar shows the agent's name and nothing else. */
  const displayName = ({ tokens }: Text): string | undefined =>
    tokens.session && toLabel(`${identity.agent} · ${tokens.session}`);

  function change(from: Text | undefined, to: Text): Request {
    const keys = TOKEN_KEYS.filter((key) => !from || from.tokens[key] !== to.tokens[key]);
    const tokens = Object.fromEntries(keys.map((key) => [key, to.tokens[key] ?? null]));
    // A report replaces the name and labels as a whole, but one with a `clear_` flag only patches them.
    const presentation: Metadata =
      displayName(to) || to.stateLabels
        ? { display_agent: displayName(to), state_labels: to.stateLabels }
        : { clear_display_agent: true, clear_state_labels: true };
    return { method: "pane.report_metadata", params: { ...identity, ...presentation, tokens } };
  }

  async function flush(): Promise<void> {
    if (sending) return;
    sending = true;
    while (!isDeepStrictEqual(sent, wanted)) {
      const target = wanted;
      const lost = (await ask(change(sent, target))).outcome === "failed";
      sent = lost ? undefined : target;
      if (lost) break;
    }
    sending = false;
  }

  function want(next: Text): void {
    if (sent && isDeepStrictEqual(next, wanted)) return;
    wanted = next;
    quietly(flush);
  }

  return {
    setStatus({ state, label }) {
      const text = label && toLabel(label);
      // Herdr shows idle as "done" until the pane has been looked at.
      const states = state === "idle" ? ["idle", "done"] : [state];
      want({ ...wanted, stateLabels: text ? Object.fromEntries(states.map((name) => [name, text])) : undefined });
    },
    setTokens(tokens) {
      want({ ...wanted, tokens: Object.fromEntries(TOKEN_KEYS.map((key) => [key, toLabel(tokens[key])])) });
    },
    areIn(shown) {
      if (sending) return true;
      const has = (actual: Record<string, unknown>, expected: object = {}): boolean =>
        Object.entries(expected).every(([key, text]) => text === undefined || actual[key] === text);
      // Herdr hides the name and labels while the row is not ours.
      const presented =
        shown.agent !== identity.agent ||
        (has(shown.stateLabels, wanted.stateLabels) && has({ ...shown }, { displayAgent: displayName(wanted) }));
      return sent !== undefined && presented && has(shown.tokens, wanted.tokens);
    },
    resend() {
      sent = undefined;
      quietly(flush);
    },
    erasure: () => change(undefined, { tokens: {} }),
  };
}
