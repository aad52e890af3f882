import { textOf } from "../unchecked.ts";
import { type Step, store } from "./ledger.ts";
import { resultOf } from "./wire.ts";

/** Compares dotted numbers. A suffix such as `-preview.7` is ignored. */
export function isAtLeast(version: string, minimum: string): boolean {
  const [release = ""] = version.match(/^\d+(\.\d+)*/) ?? [];
  return release.localeCompare(minimum, "en", { numeric: true }) >= 0;
}

/** Whether this Herdr restores custom agents after a restart. */
export const restores = (version = ""): boolean => isAtLeast(version, "0.9.2");

/** The version is learnt before anything is written, because there is no time to ask for it at an exit. */
export const LEARN_VERSION: Step = {
  request: { method: "ping" },
  answered: (ledger, pong) => ({ hasPinged: true, ...store(ledger, { version: textOf(resultOf(pong).version) }) }),
};
