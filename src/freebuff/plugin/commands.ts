// Runs a command of herdr-plugin.toml, and gets its result in front of the user: Herdr hides an action's output in a
// log, and closes a pane as soon as its program ends.

import { spawnSync } from "node:child_process";
import { ROOT, SETUP } from "../../runtime/installation.ts";
import { fieldsOf, parseFields, textOf } from "../../runtime/unchecked.ts";
import { askLine, pluginContext, resumeLast, resumeNamed, task } from "./panes.ts";
import { isSetUp, setUp, uninstall } from "./setup.ts";

const ALERT_TIMEOUT_MS = 2000;
const NOT_SET_UP = "Freebuff will not show in the sidebar until you run the action freebuff.integration.setup.";

const ACTIONS: Record<string, () => string> = {
  setup: () => `${setUp()} For Atomic, Kimchi and Pi, run ${SETUP} in ${ROOT}.`,
  uninstall,
  notify: () => `${textOf(pluginContext().workspace_label) ?? "This workspace"} wants your attention.`,
};
const PANES: Record<string, () => unknown> = { task, "resume-last": resumeLast, "resume-named": resumeNamed };

function alert(body: string, sound: "none" | "request" = "none"): void {
  const herdr = process.env.HERDR_BIN_PATH;
  if (!herdr) return;
  // Herdr takes any argument that begins with `--session=` or `--remote=` as an option, even the value of `--body`.
  // A leading space prevents that, and Herdr trims the space.
  const args = ["notification", "show", "Freebuff", "--body", ` ${body}`, "--sound", sound];
  const { stdout, stderr, error } = spawnSync(herdr, args, { encoding: "utf8", timeout: ALERT_TIMEOUT_MS });
  const { shown, reason = error?.message ?? stderr.trim() } = fieldsOf(parseFields(stdout).result);
  if (!shown) console.log(`Herdr showed no alert (${reason}). See [ui.toast] in its config.`);
}

export async function run(command: string): Promise<void> {
  const [action, pane] = [ACTIONS[command], PANES[command]];
  try {
    if (action) {
      const result = action();
      console.log(result);
      alert(result, command === "notify" ? "request" : "none");
    } else if (pane) {
      if (!isSetUp()) alert(NOT_SET_UP);
      await pane();
    } else if (command === "check") {
      // `scripts/setup check` invokes this, to learn whether Herdr's server can run the plugin at all.
      console.log(`The plugin runs, on Node ${process.versions.node}.`);
    } else if (command !== "refresh") {
      throw new Error(`Unknown command: ${command}`);
    } else if (isSetUp()) {
      // Herdr runs `refresh` when it starts. We rewrite the loader, in case an update has moved the plugin.
      console.log(setUp());
    }
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    console.error(message);
    process.exitCode = 1;
    if (pane) await askLine("Press Enter to close. ");
    else alert(message);
  }
}
