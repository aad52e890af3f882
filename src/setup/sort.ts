// `scripts/setup sort` links the plugin in src/sort and has Herdr apply its order. `checkSort` is its part of `check`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { isAtLeast } from "../herdr/wire.ts";
import { ROOT, SETUP } from "../runtime/installation.ts";
import { SORT_PLUGIN_ID, SORT_SOURCE } from "../sort/view.ts";
import { advice, fault, type Line, linesOf, ok } from "./lines.ts";
import { askPlugins, herdrProgram, isOurs, NODE_FOR_SERVER, plugin, runAction, versionOf } from "./machine.ts";

export const SORT_FOLDER = join(ROOT, "src", "sort");
const ORDER = "questions (oldest first), failures, replies that ask something, finished agents, then working ones";
const AGAIN = `${SETUP} sort`;

/** Runs an action, which prints who has set Herdr's current view. Returns undefined if the server did not run it. */
function orderAfter(action: "apply" | "check"): Line | undefined {
  const { output, failure } = runAction(SORT_PLUGIN_ID, action) ?? {};
  if (failure !== undefined) return fault(`Herdr's server could not run the plugin (${failure}). ${NODE_FOR_SERVER}`);
  if (output === undefined) return undefined;
  if (output === SORT_SOURCE) return ok(`on. The order is ${ORDER}`);
  return fault(`off${output && `, because Herdr keeps only one order and ${output} has set its own`}. Run ${AGAIN}.`);
}

function applySort(): Line {
  const version = versionOf(herdrProgram());
  if (!version) return fault("herdr is not on the PATH, or did not run.");
  if (!isAtLeast(version, "0.8.2")) return fault(`needs Herdr 0.8.2 or later, and yours is ${version}.`);
  const { root } = plugin(SORT_PLUGIN_ID);
  // Linking again also enables a disabled plugin. If another clone's plugin is linked, we keep that one and use it.
  const folder = root && !isOurs(root, SORT_FOLDER) ? root : SORT_FOLDER;
  if (!askPlugins("link", folder).plugin) {
    return fault(`Herdr would not link the plugin. To see why, run in ${folder}: herdr plugin link .`);
  }
  const line = orderAfter("apply") ?? fault(`Herdr is not running, or did not answer. Start it, and run ${AGAIN}.`);
  // If we left the new plugin linked after a failure, it would reorder the sidebar unasked when Herdr next starts.
  if (line.level === "fault" && !root) askPlugins("uninstall", SORT_PLUGIN_ID);
  return line;
}

export const sort = (): Line[] => linesOf("Sort", () => [applySort()]);

/** The sort is optional, so nothing is said unless its plugin is linked. */
export function checkSort(): Line[] {
  const { root, isEnabled } = plugin(SORT_PLUGIN_ID);
  if (!root) return [];
  if (!existsSync(root)) return [fault(`its plugin is linked to ${root}, which is gone. Run ${AGAIN}.`)];
  if (!isEnabled) return [advice(`its plugin is disabled. To turn it on again, run ${AGAIN}.`)];
  return [
    orderAfter("check") ??
      advice("its plugin is linked, but was not tested, because Herdr is not running or did not answer."),
  ];
}
