// From 0.9.19 Atomic ships a reporter of its own. Two reporters would make the row flicker, so while it runs we send
// only labels.

import { isAtLeast } from "../herdr/version.ts";
import type { HostContext } from "./api.ts";
import type { Settings } from "./settings.ts";

/** In these versions the built-in stands down when it sees one of these names, so yielding would leave nobody. */
const DEFERRING_VERSIONS = /^0\.9\.(19(-.*)?|20-alpha\.[0-3])$/;
const NAMES_IT_DEFERS_TO = /herdr-atomic-reporter|herdr-agent-state/;

export const shipsBuiltIn = (version: string): boolean =>
  isAtLeast(version, "0.9.19") && !version.startsWith("0.9.19-");

export function builtInRuns(version: string, ctx: HostContext, settings: Settings): boolean {
  const paths = ctx.getExtensionPaths?.();
  // Source builds say 0.0.0, and an early alpha of 0.9.19 may lack it, so the list of extensions counts too.
  if (!shipsBuiltIn(version) && !paths?.includes("<inline:Herdr>")) return false;
  if (!process.env.HERDR_BIN_PATH || settings("herdr", ctx.cwd).enabled === false) return false;
  // With no list to check, assume the name that the install gives us: two reporters are better than none.
  return !(DEFERRING_VERSIONS.test(version) && (paths?.some((path) => NAMES_IT_DEFERS_TO.test(path)) ?? true));
}
