// Tokens about the session, for a sidebar that has rows for them. They outlive their process and would show on the
// next agent's row, so they are sent with an expiry and renewed. No change to them cancels a notice.

import { isDeepStrictEqual } from "node:util";
import { toLabel } from "../status/text.ts";
import { type Change, isDeferring, type Ledger, LONG_AGO, type Step, store } from "./ledger.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Metadata, Request } from "./wire.ts";

export type Tokens = { [Key in "session" | "model" | "context" | "cost" | "elapsed"]?: string };

const TTL_MS = 30_000;
/** Renewals have no timer of their own. They follow a read-back, and those are at most 10 s apart. */
const RENEW_AFTER_MS = 15_000;

const keep = (tokens: Tokens | undefined, isKept: (key: string, value: string) => boolean): Tokens =>
  Object.fromEntries(Object.entries(tokens ?? {}).filter(([key, value]) => value && isKept(key, value)));

export const cleanTokens = (tokens: Tokens): Tokens =>
  Object.fromEntries(Object.entries(tokens).map(([key, value]) => [key, toLabel(value)]));

export const deletionOf = (tokens: Tokens | undefined): Record<string, null> =>
  Object.fromEntries(Object.keys(tokens ?? {}).map((key) => [key, null]));

export function metadataRequest({ identity, stored }: Ledger, metadata: Metadata): Request {
  // If Herdr ignores our source, its mark for metadata may lie in the future too. Metadata with no `seq` gets past that.
  const order = stored.spare ? { seq: undefined } : {};
  return { method: "pane.report_metadata", params: { ...identity, ...metadata, ...order } };
}

/** The time in the present state. It is left out for the first minute, so that a long wait stands out. */
function elapsed({ stored: { began } }: Ledger, now: number): string | undefined {
  const minutes = began ? Math.floor((now - began.at) / 60_000) : 0;
  return minutes > 0 ? `${minutes}m` : undefined;
}

export function tokensStep(ledger: Ledger, now: number): Step | undefined {
  if (!ledger.labelled || !ledger.tokens || isDeferring(ledger)) return undefined;
  const { tokens: set = {} } = ledger.stored;
  const wanted = keep({ ...ledger.tokens, elapsed: elapsed(ledger, now) }, (key) => !ledger.cededTokens.includes(key));
  const tokens = { ...deletionOf(set), ...wanted };
  const isCurrent = isDeepStrictEqual(wanted, set) && now - ledger.tokensSentAt < RENEW_AFTER_MS;
  if (isCurrent || Object.keys(tokens).length === 0) return undefined;
  return {
    request: metadataRequest(ledger, { tokens, ttl_ms: TTL_MS }),
    sent: { tokensSentAt: LONG_AGO, ...store(ledger, { tokens: { ...set, ...wanted } }) },
    answered: (current) => ({ tokensSentAt: now, ...store(current, { tokens: wanted }) }),
  };
}

/** Those of our tokens that no other source has written over. All sources share one set of keys. */
export const tokensStillOurs = ({ stored }: Ledger, snapshot: Snapshot | undefined): Tokens =>
  keep(stored.tokens, (key, value) => (snapshot?.tokens[key] ?? value) === value);

export function compareTokens(ledger: Ledger, snapshot: Snapshot): Change {
  if (ledger.tokensSentAt === LONG_AGO) return {};
  const ours = tokensStillOurs(ledger, snapshot);
  const everSet = [...Object.keys(ledger.stored.tokens ?? {}), ...ledger.cededTokens];
  const isAnyMissing = Object.keys(ours).some((key) => !snapshot.tokens[key]);
  return {
    ...store(ledger, { tokens: ours }),
    cededTokens: everSet.filter((key) => snapshot.tokens[key] && !(key in ours)),
    tokensSentAt: isAnyMissing ? LONG_AGO : ledger.tokensSentAt,
  };
}
