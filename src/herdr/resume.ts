// Herdr's rules for the command that brings an agent back after a restart.

import { textOf } from "../unchecked.ts";
import { isAtLeast } from "./version.ts";
import type { Reply } from "./wire.ts";

/** Whether the Herdr that answered this `ping` restores custom agents. */
export const restores = (pong: Reply): boolean =>
  pong.outcome === "ok" && isAtLeast(textOf(pong.result.version) ?? "", "0.9.2");

/** Herdr drops the state along with a command that it refuses, so one that it would refuse is never sent. */
export function isAcceptable(argv: readonly string[]): boolean {
  const text = argv.join(" ");
  return argv.length <= 64 && Buffer.byteLength(text) <= 8192 && text.isWellFormed() && !/['\p{Cc}]/u.test(text);
}
