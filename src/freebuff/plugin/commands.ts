// Runs a command of herdr-plugin.toml, and gets its result in front of the user: Herdr hides an action's output in a
// log, and closes a pane as soon as its program ends.

import { endpointOf } from "../../herdr/pane.ts";
import { exchange } from "../../herdr/socket.ts";
import { ROOT, SETUP } from "../../runtime/installation.ts";
import { textOf } from "../../runtime/unchecked.ts";
import { askLine, pluginContext, resumeLast, resumeNamed, task } from "./panes.ts";
import { isSetUp, setUp, uninstall } from "./setup.ts";

const TOAST_MS = 1500;

const ACTIONS: Record<string, () => string> = {
  setup: () => `${setUp()} For Atomic, Kimchi and Pi, run ${SETUP} in ${ROOT}.`,
  uninstall,
  notify: () => `${textOf(pluginContext().workspace_label) ?? "This workspace"} wants your attention.`,
};
const PANES: Record<string, () => unknown> = { task, "resume-last": resumeLast, "resume-named": resumeNamed };

async function toast(body: string, sound: "none" | "request" = "none"): Promise<void> {
  const socketPath = process.env.HERDR_SOCKET_PATH;
  if (!socketPath) return;
  // The socket does not keep a process alive.
  const keepAlive = setTimeout(() => {}, TOAST_MS * 2);
  const reply = await exchange(
    endpointOf(socketPath),
    "notification.show",
    { title: "Freebuff", body, sound },
    TOAST_MS,
  );
  clearTimeout(keepAlive);
  const obstacle = reply.outcome === "ok" ? reply.result.shown === false && reply.result.reason : reply.error;
  if (obstacle) console.log(`Herdr showed no toast (${obstacle}). See [ui.toast] in its config.`);
}

export async function run(command: string): Promise<void> {
  const [action, pane] = [ACTIONS[command], PANES[command]];
  try {
    if (action) {
      const result = action();
      console.log(result);
      await toast(result, command === "notify" ? "request" : "none");
    } else if (pane) {
      if (!isSetUp()) await toast("Run the freebuff.integration.setup action to see Freebuff's state.");
      await pane();
    } else if (command === "check") {
      // `scripts/setup check` invokes this, to learn whether Herdr's server can run the plugin at all.
      console.log(`The plugin runs, on Node ${process.versions.node}.`);
    } else if (command !== "refresh") {
      throw new Error(`Unknown command: ${command}`);
    } else if (isSetUp()) {
      // At Herdr's start, in case an update has moved the plugin.
      console.log(setUp());
    }
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    console.error(message);
    process.exitCode = 1;
    await (pane ? askLine("Press Enter to close. ") : toast(message));
  }
}
