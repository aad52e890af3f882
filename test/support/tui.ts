// Drives a real host's TUI in a pane.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { prepareHost } from "./hosts.ts";
import { gate } from "./model.ts";
import { openPane } from "./terminal.ts";

export const ENTER = "\r";
export const ESC = "\x1b";

export async function startTui(host, options = {}) {
  const setup = await prepareHost(host, options);
  await options.prepare?.(setup);
  return launch(setup, options.pane ?? (await openPane(setup.cwd, options)), options);
}

/** Resolves once the row is idle, with the timeline emptied. `silent` is for a host that will not report. */
export async function launch(setup, pane, { args = [], silent = false } = {}) {
  const log = join(setup.home, "probe.log");
  const started = (reason) => pane.waitFor(() => existsSync(log) && readFileSync(log, "utf8").endsWith(`${reason}\n`));
  rmSync(log, { force: true });
  const child = await pane.run({ ...setup, argv: [...setup.argv, ...args] });
  await started("startup");
  if (!silent) await pane.waitFor(() => ["idle", "done"].includes(pane.timeline.at(-1)));
  const opening = pane.timeline.splice(0, pane.timeline.length - 1);

  let last;
  const tui = {
    ...setup,
    ...child,
    pane,
    opening,
    started,
    async submit(text) {
      const count = async () => (await pane.screen()).replace(/\s/g, "").split(text.replace(/\s/g, "")).length;
      // A command that is sent twice in a row may still be in the editor, and would be counted.
      if (text === last?.text && text.startsWith("/")) await pane.waitFor(async () => (await count()) <= last.before);
      const before = await count();
      last = { text, before };
      await pane.type(text);
      await pane.waitFor(async () => (await count()) > before);
      await pane.type(ENTER);
    },
    /** A turn that lasts until the pane has shown it. */
    async turn(prompt = "Say hello") {
      const reply = gate();
      setup.model.turns.push(reply);
      await tui.submit(prompt);
      await pane.reaches("working");
      reply.open();
      await pane.reaches("done");
    },
    async reload() {
      rmSync(log);
      await tui.submit("/reload");
      await started("reload");
      await pane.sees("Reloaded");
    },
    async newSession() {
      rmSync(log);
      await tui.submit("/new");
      await started("new");
      await pane.sees("New session started");
    },
    async quit() {
      await tui.submit("/quit");
      await child.exited();
    },
  };
  return tui;
}
