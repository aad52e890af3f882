// These run only when WINDOWS_NODE names a node.exe. CONTRIBUTING.md says how to get one for Wine.

import { appendFileSync, copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { awkwardHome, manifestCommand, saveChat } from "../support/freebuff.ts";
import { ATOMIC, prepareHost } from "../support/hosts.ts";
import { LINKS, LOADER } from "../support/machine.ts";
import { MAIN_JOB_STEPS, mainJob } from "../support/main-job.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";
import { launch } from "../support/tui.ts";
import { until } from "../support/until.ts";
import { IS_WINE, runOnWindows, startOnWindows, WINDOWS_NODE, windowsPane, windowsPath } from "../support/windows.ts";

const SETUP = join(REPO, "scripts/setup.cjs");
const USER = "Jo O'Neil é";
/** Herdr gives a plugin's folder in this form. */
const PLUGIN_ROOT = `\\\\?\\${windowsPath(REPO)}`;

/** A folder for the PATH whose name cmd.exe would take apart, with a shim for each program as npm makes them. */
function shims(programs) {
  // Wine's cmd.exe expands a variable twice, unlike the real one.
  const bin = join(scratchDir(), IS_WINE ? "a&b c" : "a&b %OS%");
  for (const [name, line] of Object.entries(programs)) {
    write(join(bin, name), "#!/bin/sh");
    write(join(bin, `${name}.cmd`), `@${line}\r\n`);
  }
  return windowsPath(bin);
}
const nodeLine = (...paths) => [WINDOWS_NODE, ...paths].map((path) => `"${windowsPath(path)}"`).join(" ");

describe.skipIf(!WINDOWS_NODE)("on Windows", () => {
  test("Pi's TUI: a turn, a question, a reload and a quit go over a named pipe", async () => {
    const setup = await prepareHost(ATOMIC);
    const pane = await windowsPane();
    pane.run = ({ argv: [, script], env: { PATH: _, ...env }, home, cwd }) => {
      const paths = Object.entries(env).map(([key, value]) => [
        key,
        value.startsWith("/") ? windowsPath(value) : value,
      ]);
      const place = { home, cwd, env: { ...Object.fromEntries(paths), ...pane.env } };
      const terminal = startOnWindows([windowsPath(realpathSync(script))], place);
      Object.assign(pane, { type: terminal.type, screen: terminal.output });
      return { exited: () => terminal.exited };
    };
    const tui = await launch(setup, pane);
    expect(pane.get().agent).toBe("atomic");
    await mainJob(tui);
    expect(pane.timeline).toEqual(MAIN_JOB_STEPS);
  });

  test("the Freebuff hook follows a turn and a question, and releases its row as Freebuff exits", async () => {
    const { home, project } = awkwardHome(USER);
    await runOnWindows(join(REPO, "src/freebuff/plugin/entry.cjs"), ["setup"], { home });
    const [program, herdr] = ["freebuff.exe", "herdr.exe"].map((name) => join(scratchDir(), name));
    for (const copy of [program, herdr]) copyFileSync(WINDOWS_NODE, copy);
    // `herdr.exe plugin list` is Node running this script.
    write(
      join(project, "plugin"),
      `console.log(JSON.stringify({ result: { plugins: [{ plugin_root: ${JSON.stringify(PLUGIN_ROOT)} }] } }))`,
    );
    const pane = await windowsPane();
    const commands = write(join(home, "commands"), "");
    const tell = (...command) => appendFileSync(commands, `${JSON.stringify(command)}\n`);
    const env = { ...pane.env, HERDR_BIN_PATH: windowsPath(herdr), FREEBUFF_COMMANDS: windowsPath(commands) };
    const script = windowsPath(join(REPO, "test/support/freebuff-program.ts"));
    startOnWindows([script], { program, home, cwd: project, env });
    await pane.reaches("idle");

    for (const [verb, step] of [
      ["send", "working"],
      ["ask", "blocked"],
      ["answer", "working"],
      ["finish", "done"],
    ]) {
      tell(verb, "Hello");
      await pane.reaches(step);
    }
    tell("exit");
    await pane.reaches("none");
    expect(pane.timeline).toEqual(["idle", "working", "blocked", "working", "done", "none"]);
  });

  test("the plugin's pane starts Freebuff through its shim", async () => {
    const place = awkwardHome(USER);
    const id = "2020-02-02T08-19-00.767Z";
    saveChat(place, id);
    const env = { PATH: shims({ freebuff: "echo freebuff got %*" }), HERDR_PLUGIN_ROOT: PLUGIN_ROOT };
    const [, ...args] = manifestCommand("resume-last");
    const { screen } = startOnWindows(args, { home: place.home, cwd: place.project, env });
    await until(() => screen().includes("freebuff got"), screen);
    expect(screen()).toContain(`"--continue" "${id}"`);
  });

  function machine() {
    const { home } = awkwardHome(USER);
    const state = write(join(scratchDir(), "herdr.json"), { version: "0.9.5" });
    const herdr = `${nodeLine(join(REPO, "test/support/herdr-program.mjs"), state)} %*`;
    const env = { PATH: shims({ atomic: "echo 0.10.4", freebuff: "echo 1", herdr }) };
    return { home, setup: (...args) => runOnWindows(SETUP, args, { home, env }) };
  }

  test("check finds the shims and the config, and setup links the plugin", async () => {
    const { home, setup } = machine();
    const before = await setup("check");
    expect(before.status).toBe(1);
    expect(before.output).toMatch(/fault +Atomic: .*\\\.atomic\\agent\\.* is missing\. Run node scripts\/setup\.cjs/);
    expect(before.output).toMatch(
      /built-in reporter[\s\S]*version 0\.9\.5[\s\S]*alerts are off.*AppData\\Roaming\\herdr/,
    );

    write(join(home, "AppData/Roaming/herdr/config.toml"), '\ufeff[ui.toast]\r\ndelivery = "system"\r\n');
    mkdirSync(join(home, LINKS.atomic), { recursive: true });
    write(join(home, LINKS.atomic, "package.json"), { name: "herdr-atomic-reporter" });
    expect((await setup()).output).toMatch(/ok +Freebuff: wrote .*\nok +Freebuff: linked/);
    const after = await setup("check");
    expect(after).toEqual({ status: 0, output: expect.stringContaining("Herdr's server ran the plugin") });
    expect(after.output).not.toContain("alerts are off");
    expect((await setup("remove")).output).toContain("unlinked the plugin from Herdr");
    expect(existsSync(join(home, LOADER))).toBe(false);
  });

  // Wine cannot make a junction.
  test.skipIf(IS_WINE)("setup makes a junction, and remove takes it out and leaves the clone", async () => {
    const { home, setup } = machine();
    expect([(await setup()).status, (await setup("check")).status]).toEqual([0, 0]);
    expect(lstatSync(join(home, LINKS.atomic)).isSymbolicLink()).toBe(true);
    await setup("remove");
    expect([existsSync(join(home, LINKS.atomic)), existsSync(SETUP)]).toEqual([false, true]);
  });
});
