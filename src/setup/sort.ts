// `scripts/setup sort`: links the plugin in src/sort, and waits until its order is in force. Also its part of `check`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { isAtLeast } from "../herdr/wire.ts";
import { ROOT, SETUP } from "../runtime/installation.ts";
import { SORT_PLUGIN_ID, SORT_SOURCE } from "../sort/view.ts";
import { advice, fault, type Line, linesOf, ok } from "./lines.ts";
import { askPlugins, herdrProgram, isOurs, NODE_FOR_SERVER, plugin, runAction, versionOf } from "./machine.ts";

export const SORT_FOLDER = join(ROOT, "src", "sort");
const ORDER = "questions, oldest first, then failures, replies that ask, finishes, and what is working";
const AGAIN = `${SETUP} sort`;

/** Both actions print the source of the view that is in force. There is no line if the server did not run the action. */
function orderAfter(action: "apply" | "check"): Line | undefined {
  const { output, failure } = runAction(SORT_PLUGIN_ID, action) ?? {};
  if (failure !== undefined) return fault(`Herdr's server could not set or read it (${failure}). ${NODE_FOR_SERVER}`);
  if (output === undefined) return undefined;
  if (output === SORT_SOURCE) return ok(`in force: ${ORDER}`);
  return fault(`not in force${output && `, since Herdr has one view and ${output} has taken it`}. Run ${AGAIN}.`);
}

function applySort(): Line {
  const version = versionOf(herdrProgram());
  if (!version) return fault("herdr is not on the PATH.");
  if (!isAtLeast(version, "0.8.2")) return fault(`it needs Herdr 0.8.2 or later, and found ${version}.`);
  const { root } = plugin(SORT_PLUGIN_ID);
  // Linking again also enables a plugin that was disabled. Another copy's plugin stays, and sets the order.
  const folder = root && !isOurs(root, SORT_FOLDER) ? root : SORT_FOLDER;
  if (!askPlugins("link", folder).plugin) {
    return fault(`Herdr would not link the plugin. To see why, run in ${folder}: herdr plugin link .`);
  }
  const line = orderAfter("apply") ?? fault(`Herdr is not running, or did not answer. Start it, and run ${AGAIN}.`);
  // A plugin left by a command that failed would change the order at some later start.
  if (line.level === "fault" && !root) askPlugins("uninstall", SORT_PLUGIN_ID);
  return line;
}

export const sort = (): Line[] => linesOf("Sort", () => [applySort()]);

/** The sort is optional, so nothing is said unless its plugin is linked. */
export function checkSort(): Line[] {
  const { root, isEnabled } = plugin(SORT_PLUGIN_ID);
  if (!root) return [];
  if (!existsSync(root)) return [fault(`its plugin is linked to ${root}, which is gone. Run ${AGAIN}.`)];
  if (!isEnabled) return [advice(`its plugin is disabled. To have the order back, run ${AGAIN}.`)];
  return [orderAfter("check") ?? advice("its plugin is linked, but was not tried, since Herdr is not running.")];
}
