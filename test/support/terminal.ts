// Runs a program in a pane: that of a private Herdr when HERDR_BIN is set, else a pseudo-terminal beside the stand-in.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import pty from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { startRealHerdr } from "./real-herdr.ts";
import { onCleanup, scratchDir, unless, write } from "./scratch.ts";
import { startStandIn } from "./stand-in.ts";
import { until } from "./until.ts";

export const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** A pseudo-terminal, and the screen that its output draws. */
export function openPty(file, args, { env, cwd, cols = 120, rows = 40 }) {
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const child = pty.spawn(file, args, { env, cwd, cols, rows });
  child.onData((data) => terminal.write(data));
  terminal.onData((data) => child.write(data));
  onCleanup(() => child.kill("SIGKILL"));
  const line = (row) => terminal.buffer.active.getLine(terminal.buffer.active.baseY + row).translateToString(true);
  return {
    terminal,
    type: (text) => child.write(text),
    screen: () => Array.from({ length: rows }, (_, row) => line(row)).join("\n"),
  };
}

async function standInPane(cwd, options) {
  const herdr = await startStandIn(options);
  const { type, screen } = openPty("/bin/sh", [], { cwd, env: { ...herdr.env, PATH: process.env.PATH } });
  return Object.assign(herdr, { type, screen });
}

/** `version` asks for the stand-in, since only that can play another Herdr. */
export async function openPane(cwd, options = {}) {
  const bin = options.version ? undefined : process.env.HERDR_BIN;
  return withVerbs(bin ? await (await startRealHerdr(bin)).newPane(cwd) : await standInPane(cwd, options));
}

const matches = (actual, expected) =>
  typeof expected === "object"
    ? Object.entries(expected).every(([key, value]) => matches(actual?.[key], value))
    : actual === expected;

export function withVerbs(pane) {
  const describe = async () =>
    `The pane showed ${pane.timeline}\n${JSON.stringify(await pane.get())}\n${await pane.screen()}`;
  const waitFor = (check) => until(check, describe);
  return Object.assign(pane, {
    waitFor,
    sees: (text) => waitFor(async () => (await pane.screen()).includes(text)),
    /** Waits for `pane.get` to have these fields. */
    shows: (fields) => waitFor(async () => matches(await pane.get(), fields)),
    reaches: (step) => waitFor(() => pane.timeline.at(-1) === step),

    /** Types a command at the pane's shell. `name` is what Herdr would see in the process table. */
    async run({ name, argv, env }) {
      const dir = scratchDir();
      const pidFile = join(dir, "pid");
      const statusFile = join(dir, "status");
      const exports = Object.entries(env).map(([key, value]) => `export ${key}=${quote(value)}\n`);
      const script = `${exports.join("")}echo $$ > ${pidFile}\nexec ${argv.map(quote).join(" ")}\n`;
      pane.setProcess?.(name, env);
      await pane.type(`sh ${write(join(dir, "run"), script)}; echo $? > ${statusFile}\r`);
      const read = (file) => waitFor(() => existsSync(file) && readFileSync(file, "utf8").trim());
      const pid = Number(await read(pidFile));
      onCleanup(() => existsSync(statusFile) || unless("ESRCH", () => process.kill(pid, "SIGKILL")));
      return {
        pid,
        async exited() {
          const status = Number(await read(statusFile));
          pane.setProcess?.(null);
          return status;
        },
      };
    },
  });
}
