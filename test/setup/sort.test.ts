// scripts/setup sort. The order is Herdr's doing, so most of these need a real one, and read a real client's sidebar.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tokensOf } from "../../src/herdr/desired.ts";
import { SORT_PLUGIN_ID } from "../../src/sort/view.ts";
import { newMachine } from "../support/machine.ts";
import { startRealHerdr } from "../support/real-herdr.ts";
import { bareEnv, scratchDir } from "../support/scratch.ts";
import { until } from "../support/until.ts";

const { HERDR_BIN } = process.env;
const fails = (text) => ({ status: 1, output: expect.stringMatching(text) });
const IS_ON = { status: 0, output: expect.stringMatching(/^ok +Sort: on\./m) };

test.each([
  ["no Herdr", {}, /not on the PATH/],
  ["an old Herdr", { herdr: "0.7.0" }, /needs Herdr 0.8.2/],
])("with %s the sort fails and says why", (_title, programs, text) => {
  expect(newMachine(programs).setup("sort")).toEqual(fails(text));
});

test("setup mentions the sort in one line, before the one on testing an alert, and check is silent on it", () => {
  const { setup } = newMachine({ pi: "1", herdr: "0.9.5" });
  const lines = setup().output.trimEnd().split("\n");
  expect(lines.filter((line) => line.includes("setup sort"))).toEqual([lines.at(-2)]);
  expect(lines.at(-1)).toContain("To test alerts");
  expect(setup("check").output).not.toContain("Sort");
});

describe.skipIf(!HERDR_BIN)("on a real Herdr", () => {
  const CONFIG = `[keys]
focus_agent = "prefix+alt+1..9"
[ui.sidebar.agents]
rows = [["state_icon", "workspace", "workspace"]]
`;
  const failed = (failure, state = "idle") => ({ state, ending: "failed", failure });
  const [BLOCKED, WORKING, FINISHED] = [{ state: "blocked" }, { state: "working" }, { state: "idle" }];
  const ASKS = { state: "idle", ending: "asks" };
  /** In the order in which they reach their state. A name is its place in the sidebar. `x` marks another reporter's row. */
  const ROWS = Object.entries({
    ...{ r17: WORKING, r13x: FINISHED, r10: ASKS, r01x: BLOCKED, r06: failed("quota"), r18x: WORKING, r02: BLOCKED },
    ...{ r14: FINISHED, r07: failed("error"), r03: failed("login", "blocked"), r11: ASKS, r15x: FINISHED },
    ...{ r04x: BLOCKED, r19: WORKING, r08: failed("unfinished"), r12: ASKS, r16: FINISHED, r05: BLOCKED },
    ...{ r09: failed("interrupted"), r20x: WORKING },
  });
  const SORTED = ROWS.map(([name]) => name).toSorted();

  async function start({ PATH, ...options } = {}) {
    const env = { HERDR_SOCKET_PATH: join(scratchDir(), "none.sock") };
    const machine = newMachine({ herdr: HERDR_BIN }, env);
    async function startServer() {
      const server = { home: machine.home, env: { PATH: PATH ?? machine.bin }, config: CONFIG, client: false };
      const herdr = await startRealHerdr(HERDR_BIN, { ...server, ...options });
      env.HERDR_SOCKET_PATH = herdr.socketPath;
      return herdr;
    }
    const isLinked = () => machine.run("herdr", "plugin", "list", "--json").output.includes(SORT_PLUGIN_ID);
    return { machine, startServer, isLinked };
  }

  async function report({ request }, panes) {
    for (const [name, status] of ROWS) {
      const isOurs = !name.endsWith("x");
      const row = { pane_id: panes[name], source: "test", agent: isOurs ? "atomic" : "other" };
      for (const state of ["working", status.state]) await request("pane.report_agent", { ...row, state });
      const tokens = { ...tokensOf({ status, tokens: {}, since: 0 }, 0), session: name };
      if (isOurs) await request("pane.report_metadata", { ...row, tokens });
    }
  }

  async function expectOrder(client, order) {
    const shown = () => [...client.screen().matchAll(/(r\d\dx?) · \1/g)].map(([, name]) => name);
    await until(() => shown().join() === order.join(), shown);
    expect(shown()).toEqual(order);
  }

  test("twenty rows and the jump keys are in order, through a handoff and a restart, until remove", async () => {
    const { machine, startServer, isLinked } = await start({ rows: 70 });
    const herdr = await startServer();
    const panes = {};
    for (const [label] of ROWS) {
      panes[label] = (await herdr.request("workspace.create", { cwd: machine.home, label })).result.root_pane.pane_id;
    }
    await report(herdr, panes);
    let client = await herdr.attachClient();
    const unsorted = Object.keys(panes);
    await expectOrder(client, unsorted);
    expect(machine.setup("sort")).toEqual(IS_ON);
    await expectOrder(client, SORTED);

    for (const key of [3, 6]) {
      client.type(`\x02\x1b${key}`);
      await until(
        async () => (await herdr.request("pane.get", { pane_id: panes[SORTED[key - 1]] })).result.pane.focused,
      );
    }
    // The failure that has now been seen goes below the finishes that have not, and stays above all work.
    await expectOrder(client, SORTED.toSpliced(5, 1).toSpliced(15, 0, "r06"));

    const firstWorkspace = (await herdr.request("workspace.list")).result.workspaces[0].workspace_id;
    await herdr.request("workspace.focus", { workspace_id: firstWorkspace });
    const firstTerminal = async () =>
      (await herdr.request("pane.get", { pane_id: panes.r17 })).result?.pane.terminal_id;
    const before = await firstTerminal();
    await herdr.request("server.live_handoff");
    await until(async () => ![before, undefined].includes(await firstTerminal()));
    await report(herdr, panes);
    await expectOrder(await herdr.attachClient(), SORTED);

    await herdr.request("server.stop");
    await until(async () => !(await herdr.request("ping")).result);
    const restarted = await startServer();
    client = await restarted.attachClient();
    await report(restarted, panes);
    await expectOrder(client, SORTED);
    expect(machine.setup("check")).toEqual(IS_ON);

    expect(machine.setup("remove").status).toBe(0);
    await expectOrder(client, unsorted);
    expect(isLinked()).toBe(false);
  });

  test("with no server, or one that has no Node, it fails and leaves no plugin", async () => {
    const { machine, startServer, isLinked } = await start({ PATH: scratchDir() });
    expect([machine.setup("sort"), isLinked()]).toEqual([fails(/not running/), false]);
    await startServer();
    expect([machine.setup("sort"), isLinked()]).toEqual([fails(/PATH needs Node/), false]);
  });

  test("check reports another's view, a disabled plugin and a moved clone, and sort cures each", async () => {
    const { machine, startServer } = await start();
    const { request } = await startServer();
    const mishaps = [
      [() => request("agent.view.set", { source: "theirs" }), fails(/theirs has set its own/)],
      [() => request("agent.view.clear"), fails(/Sort: off\. Run/)],
      [() => machine.run("herdr", "plugin", "disable", SORT_PLUGIN_ID), { output: expect.stringMatching(/disabled/) }],
      [() => machine.moveClone(), fails(/which is gone/)],
    ];
    expect(machine.setup("sort")).toEqual(IS_ON);
    for (const [happen, finding] of mishaps) {
      await happen();
      // The second check shows that the first changed nothing.
      expect([machine.setup("check"), machine.setup("check")]).toMatchObject([finding, finding]);
      expect([machine.setup("sort"), machine.setup("check")]).toEqual([IS_ON, IS_ON]);
    }
  });

  test("it works from a tarball under node_modules, and another copy's remove leaves it", async () => {
    const { machine, startServer, isLinked } = await start();
    const env = bareEnv(scratchDir(), { npm_config_update_notifier: "false" });
    const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: machine.clone, env, encoding: "utf8" }).trim();
    const installed = join(machine.home, "node_modules/herdr-atomic-reporter");
    mkdirSync(installed, { recursive: true });
    execFileSync("tar", ["-xf", join(machine.clone, tarball), "-C", installed, "--strip-components=1"]);
    const setup = (word) => machine.run(join(installed, "scripts/setup"), word);
    await startServer();
    expect(setup("sort")).toEqual(IS_ON);
    machine.setup("remove");
    expect(setup("check")).toEqual(IS_ON);
    expect([setup("remove").status, isLinked()]).toEqual([0, false]);
  });
});
