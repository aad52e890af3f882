// Classifies a model provider's error as `login`, `quota` or `error`, so that the row can say what the user should do.
// The error's words count before its HTTP status: a spent quota also comes as a 400 or a 403, a bad key as a 400, and
// many of Pi's clients leave the status out.

import type { Failure } from "./types.ts";

/** Only this much of an error is read, which bounds the time taken. */
const MAX_ERROR_LENGTH = 4096;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

/** The provider refuses this content or this place. Its text may quote the prompt, which could say anything. */
const REFUSED = anyOf(
  /moderation|\bflagged\b|content.(filter|policy|management)|usage polic|guardrail/,
  /(country|region|location|territory)\b.{0,20}\bnot (supported|available|allowed)/,
  /(unsupported|not (available|supported) in (your|this)).(countr|region|location)/,
  // This is all that Anthropic says to a country that it does not serve.
  /request not allowed/,
);

const BAD_KEY = /(incorrect|invalid).(x-)?api.?key/i;

const QUOTA = anyOf(
  /quota|\bcredits?\b|billing|payment (required|method)|(insufficient|no|low).(account )?(balance|funds)/,
  /too many requests|throttl|resource.?(has been )?exhausted/,
  /(rate|usage|spend(ing)?|key|hourly|daily|weekly|monthly).?limit|(hit|reached) your .{0,30}(limit|allowance)/,
  /out of (extra usage|budget)|budget.(has been )?(exhausted|exceeded)|exceeded.?budget/,
);

/** The service or the network is at fault, even if that came to light while a token was being refreshed. */
const OUTAGE = anyOf(
  /overloaded|unavailable|bad gateway|timed out|due to timeout/,
  /fetch failed|connection error|\bE(CONN[A-Z]+|NOTFOUND|TIMEDOUT|AI_AGAIN)\b/,
);

const NEEDS_LOGIN = anyOf(
  /unauthori[sz]ed|authenticat|api.?key|\b(log|sign)(ging|ing)? ?in\b|\boauth\b|credentials/,
  /token.{0,40}(expired|revoked|invalid(ated)?\b(?!_))|(expired|invalid).(\w+ )?token\b/,
  /token refresh|refresh.token|invalid_grant/,
);

/** The first match decides. A bad key's text may point to the billing page, and a quota's often names the key. */
const WORDS: readonly (readonly [RegExp, Failure])[] = [
  [REFUSED, "error"],
  [BAD_KEY, "login"],
  [QUOTA, "quota"],
  [OUTAGE, "error"],
  [NEEDS_LOGIN, "login"],
];

/** Providers put the HTTP status first, or after a word for it. Any other number may be a count of tokens. */
const HTTP_STATUS = /(?:^|\b(?:status|code|error|http)\W{1,3})([45]\d\d)(?![\w.,]\d|\w)/i;
const STATUSES: Readonly<Record<string, Failure>> = { 401: "login", 402: "quota", 403: "login", 429: "quota" };

/** An error's text is private, so only its kind leaves this function. */
export function classifyError(error: string): Failure {
  const text = error.slice(0, MAX_ERROR_LENGTH);
  const [, kind] = WORDS.find(([words]) => words.test(text)) ?? [];
  return kind ?? STATUSES[text.match(HTTP_STATUS)?.[1] ?? ""] ?? "error";
}
