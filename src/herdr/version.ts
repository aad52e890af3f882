import { textOf } from "../unchecked.ts";
import type { Reply } from "./wire.ts";

/** Compares dotted numbers. A suffix such as `-preview.7` is ignored. */
export function isAtLeast(version: string, minimum: string): boolean {
  const [release = ""] = version.match(/^\d+(\.\d+)*/) ?? [];
  return release.localeCompare(minimum, "en", { numeric: true }) >= 0;
}

/** Whether the Herdr that answered this `ping` restores custom agents. */
export const restores = (pong: Reply): boolean =>
  pong.outcome === "ok" && isAtLeast(textOf(pong.result.version) ?? "", "0.9.2");
