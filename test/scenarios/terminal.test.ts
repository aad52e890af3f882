import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openHc } from "../support/hc.ts";
import { KIMCHI, NEW_KIMCHI, PI, prepareHost } from "../support/hosts.ts";
import { BAD_REQUEST, gate, NEVER } from "../support/model.ts";
import { nestedAgent } from "../support/nested.ts";
import { REPO, write } from "../support/scratch.ts";
import { withoutWork } from "../support/stand-in-pane.ts";
import { ENTER, ESC, launch, startTui } from "../support/tui.ts";
import { until } from "../support/until.ts";

async function startInHc(host, { terminal, silent, ...options } = {}) {
  const setup = await prepareHost(host, options);
  return launch(setup, await openHc(setup.cwd, terminal), { silent });
}

/** Runs a turn whose end is known from the screen, for when no report is expected. */
async function quietTurn(tui, text) {
  tui.model.turns.push({ text });
  await tui.submit(`Please write ${text.length} letters`);
  await tui.pane.sees(text);
}

const busy = (active) => `/probe-emit ["herdr:busy",{"active":${active}}]`;

// We write the reports ourselves on Pi 0.84, and through the host on Pi 1.10.
describe.each([KIMCHI, PI])("$id in hc", (host) => {
  test("a turn, a question, an error, Esc, reloads and a quit give one report each, with no secret", async () => {
    const tui = await startInHc(host, { settings: { retry: { enabled: false } } });
    const { pane, model } = tui;
    await tui.turn("SECRET-prompt");
    await tui.reload();

    const finishing = gate({ ...BAD_REQUEST, error: "SECRET-error" });
    model.turns.push({ tool: "probe_ask", args: { kind: "confirm", command: "SECRET-command" } }, finishing);
    await tui.submit("Ship it");
    await pane.sees("SECRET-body");
    await pane.shows({ state: "blocked", app: host.name, kind: "permission" });
    expect(pane.get().msg).toBe(host === PI ? "Deploy now?" : "permission");
    await pane.type(ENTER);
    await pane.reaches("working");
    finishing.open();
    await pane.reaches("error");

    const marker = join(tui.home, "running");
    model.turns.push({ tool: "bash", args: { command: `touch ${marker}; sleep 100` } });
    await tui.submit("Take your time");
    await pane.waitFor(() => existsSync(marker));
    await pane.type(ESC);
    await pane.reaches("idle");
    await tui.quit();
    await pane.reaches("clear");
    expect([...tui.opening, ...pane.timeline].join(" ")).toBe(
      "idle working done working blocked working error working idle clear",
    );
    expect(JSON.stringify(pane.reports)).not.toContain("SECRET");
  });

  test("background work that spans two turns and a reload is one job, and a new session is at rest", async () => {
    const tui = await startInHc(host);
    await tui.submit(busy(true));
    await quietTurn(tui, "First reply");
    await quietTurn(tui, "The second reply");
    await tui.reload();
    await tui.submit(busy(false));
    await tui.pane.reaches("done");
    await tui.newSession();
    await tui.pane.reaches("idle");
    expect(tui.pane.timeline).toEqual(["idle", "working", "done", "idle"]);
  });
});

describe.each([KIMCHI, PI])("$id", (host) => {
  test.each(["SIGTERM", "a crash"])("clears the status at %s in mid-turn", async (how) => {
    const tui = await startInHc(host);
    tui.model.turns.push(NEVER);
    await tui.submit("Never finish");
    await tui.pane.reaches("working");
    if (how === "a crash") await tui.submit("/probe-crash");
    else process.kill(tui.pid, how);
    await tui.pane.reaches("clear");
    expect(tui.pane.timeline).toEqual(["idle", "working", "clear"]);
  });

  test("writes no report to a terminal that does not listen", async () => {
    const tui = await startInHc(host, { terminal: { isHc: false }, silent: true });
    await tui.submit(busy(true));
    await quietTurn(tui, "A reply");
    await tui.quit();
    expect(tui.pane.reports).toEqual([]);
  });

  test("draws the same screen as without us", async () => {
    async function screenAfterATurn(link) {
      const tui = await startInHc({ ...host, bin: undefined }, { link, silent: true });
      await quietTurn(tui, "A reply");
      await tui.submit("/probe-ask");
      await tui.pane.sees("Yes please");
      return async () => (await tui.pane.screen()).replace(/har-\w+/g, "");
    }
    const [withUs, withoutUs] = await Promise.all([screenAfterATurn(REPO), screenAfterATurn(null)]);
    await until(
      async () => (await withUs()) === (await withoutUs()),
      async () => `${await withUs()}\n${await withoutUs()}`,
    );
    expect(await withUs()).toContain("A reply");
  });
});

test.each([
  { ...PI, expected: "blocked clear idle" },
  { ...KIMCHI, bin: undefined, expected: "blocked idle" },
])("$id: the question about trusting a project blocks once", async ({ expected, ...host }) => {
  const setup = await prepareHost(host);
  write(join(setup.cwd, host.configDir, "extensions/theirs.ts"), "export default () => {};");
  const pane = await openHc(setup.cwd);
  await pane.run(setup);
  await pane.reaches("blocked");
  await pane.sees("Trust");
  await pane.type(ENTER);
  await pane.waitFor(() => existsSync(join(setup.home, "probe.log")));
  await pane.reaches("idle");
  await pane.type(`\x1b[200~${busy(true)}\x1b[201~${ENTER}`);
  await pane.reaches("working");
  expect(pane.timeline.join(" ")).toBe(`${expected} working`);
});

test("any terminal that answers Pi's query gets one done a job, unless PI_PROGRAM_STATUS says no", async () => {
  async function timelineWith(env) {
    const tui = await startInHc(PI, { terminal: { isHc: false, listens: true }, silent: true, env });
    await tui.submit(busy(true));
    await quietTurn(tui, "A reply");
    await tui.submit("/herdr");
    await tui.pane.sees("in place of pi's own");
    await tui.quit();
    await tui.pane.waitFor(() => env.PI_PROGRAM_STATUS || tui.pane.timeline.at(-1) === "clear");
    return tui.pane.reports.map(({ state }) => state);
  }
  const timelines = await Promise.all([timelineWith({}), timelineWith({ PI_PROGRAM_STATUS: "0" })]);
  expect(timelines).toEqual([["idle", "working", "clear"], []]);
});

// It is pasted, because typing it opens a list of completions that would take the Enter.
const LOG_IN = `\x1b[200~/login groq\x1b[201~${ENTER}`;

test("Pi's own /login still reaches the terminal", async () => {
  const tui = await startInHc(PI);
  await tui.pane.type(LOG_IN);
  await tui.pane.shows({ state: "blocked", kind: "auth", msg: "Log in to Groq" });
  await tui.pane.type(ESC);
  await tui.pane.reaches("idle");
  expect(tui.pane.timeline).toEqual(["idle", "blocked", "idle"]);
});

test("/login blocks a herdr pane, and alerts", async () => {
  const tui = await startTui(NEW_KIMCHI);
  await tui.pane.type(LOG_IN);
  await tui.pane.shows({ agent_status: "blocked", tokens: { reason: "Log in to Groq" } });
  await tui.pane.waitFor(() => tui.pane.alerts.length === 1);
  await tui.pane.type(ESC);
  await tui.pane.reaches("done");
  expect(withoutWork(tui.pane.timeline)).toEqual(["idle", "blocked", "done"]);
});

test("a dialog that a shortcut opens, which only Pi knows of, blocks a herdr pane", async () => {
  const after = `pi.registerShortcut("f6", { handler: (ctx) => ctx.ui.select("From a key?", ["Yes", "No"]) })`;
  const { pane } = await startTui(PI, { neighbours: { after } });
  await pane.type("\x1b[17~");
  await pane.raises("pi needs attention");
  expect(pane.timeline).toEqual(["idle", "blocked"]);
});

test("an agent that a tool starts in the same terminal is silent", async () => {
  const tui = await startInHc({ ...KIMCHI, bin: undefined });
  const { command, output } = await nestedAgent({ ...KIMCHI, bin: undefined });
  tui.model.turns.push({ tool: "bash", args: { command } });
  await tui.submit("Run the other agent");
  await tui.pane.reaches("done");
  expect(readFileSync(output, "utf8")).toContain("Done.");
  expect(readFileSync(output, "utf8")).not.toContain("]7501;");
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
});
