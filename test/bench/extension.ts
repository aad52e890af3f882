// The extension beside the one-file prototype, each in a real TUI.

import { strictEqual } from "node:assert";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bunPath } from "../support/bun.ts";
import { ATOMIC, PI } from "../support/hosts.ts";
import { gate } from "../support/model.ts";
import { startRealHerdr } from "../support/real-herdr.ts";
import { cleanUp, onCleanup, REPO } from "../support/scratch.ts";
import { withVerbs } from "../support/terminal.ts";
import { startTui } from "../support/tui.ts";
import { until } from "../support/until.ts";
import {
  cpuMeter,
  growthPerMinute,
  mb,
  median,
  ms,
  printHeader,
  printRow,
  processStat,
  quantile,
  timeOf,
} from "./measure.ts";
import { checkOutRelease, RELEASE } from "./release.ts";

const SUBJECTS = ["index.ts", "reference/legacy-prototype.ts"];
const { HERDR_BIN } = process.env;
const TURNS = 100;
/** The meter needs Node's `--expose-gc`, so a real Atomic, which runs on Bun, serves only for the latency. */
const PI_AS_ATOMIC = { ...ATOMIC, bin: undefined };

async function startMetered(subject, { host = PI_AS_ATOMIC, env, ...options } = {}) {
  const prepare = ({ extensions }) => cpSync(join(REPO, "test/bench/meter.ts"), join(extensions, "meter.ts"));
  const meterEnv = { BENCH_SUBJECT: join(REPO, subject), NODE_OPTIONS: "--expose-gc", ...env };
  const tui = await startTui(host, { link: null, prepare, env: meterEnv, ...options });
  const lines = () => readFileSync(join(tui.home, "meter.jsonl"), "utf8").trim().split("\n");
  const records = () => lines().map((line) => JSON.parse(line));
  async function ask(command) {
    const known = lines().length;
    await tui.submit(command);
    return until(() => records()[known], undefined, 300_000);
  }
  return { ...tui, records, ask };
}

async function forEachSubject(measure) {
  const results = [];
  for (const subject of SUBJECTS) results.push(await measure(subject).finally(cleanUp));
  return results;
}

/** For each subject, the time from `agent_start` until the pane shows working, in interleaved turns. */
async function delaysToWorking(host) {
  const herdr = await startRealHerdr(HERDR_BIN);
  const tuis = [];
  for (const subject of SUBJECTS) {
    tuis.push({ ...(await startMetered(subject, { host, pane: withVerbs(await herdr.newPane("/")) })), seen: [] });
  }
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { model, pane, seen } of tuis) {
      const reply = gate();
      model.turns.push(reply);
      await pane.type("Go");
      await sleep(100);
      const shown = timeOf("working", herdr.socketPath, pane.paneId);
      await pane.type("\r");
      seen.push(await shown);
      reply.open();
      await pane.shows({ agent_status: "done" });
    }
  }
  const delays = [];
  for (const { ask, seen } of tuis) {
    const starts = (await ask("/meter-calls")).calls.filter(({ name }) => name === "agent_start");
    strictEqual(starts.length, TURNS);
    delays.push(starts.map(({ at }, turn) => seen[turn] - at));
  }
  return delays;
}

export async function benchLatency() {
  if (!HERDR_BIN) return console.log("Event to pane is skipped: set HERDR_BIN to a real Herdr.");
  const hosts = {
    "Pi as atomic, on Node": PI_AS_ATOMIC,
    "Pi as atomic, on Bun 1.4.0": { ...PI_AS_ATOMIC, runtime: bunPath("1.4.0") },
    ...(ATOMIC.bin && { Atomic: ATOMIC }),
    "Pi, on Node": PI,
  };
  printHeader("Event to pane", "Extension", "Prototype", "Ratio");
  for (const [hostName, host] of Object.entries(hosts)) {
    const delays = await delaysToWorking(host).finally(cleanUp);
    for (const [name, q] of Object.entries({ median: 0.5, p90: 0.9 })) {
      const [ours, theirs] = delays.map((values) => quantile(values, q));
      printRow(`${hostName}, ${name}`, ms(ours), ms(theirs), (ours / theirs).toFixed(2));
    }
  }
}

async function handlerTimes(subject) {
  const tui = await startMetered(subject);
  const medians = [];
  await tui.turn();
  for (const entries of [300, 3000]) {
    await tui.ask(`/meter-grow ${entries}`);
    for (let turn = 0; turn < 15; turn++) await tui.turn(`Turn ${turn} of ${entries}`);
    medians.push(median((await tui.ask("/meter-calls")).calls.map((call) => call.ms)));
  }
  return medians;
}

async function heapGrowth(subject) {
  const tui = await startMetered(subject, { env: { HERDR_SOCKET_PATH: "/no/such/herdr.sock" }, silent: true });
  return (await tui.ask("/meter-flood")).growthBytes;
}

async function warmLoad(subject, host) {
  const tui = await startMetered(subject, { host });
  for (let reload = 0; reload < 15; reload++) {
    await tui.reload();
    await sleep(500);
  }
  return median(
    tui
      .records()
      .slice(1)
      .map(({ loadMs }) => loadMs),
  );
}

/** A server with a client and so many idle rows, each with a reporter from the code in `root` if there is one. */
async function idleServer(panes, root) {
  const herdr = await startRealHerdr(HERDR_BIN);
  const { createReporter } = root ? await import(join(root, "src/herdr/reporter.ts")) : {};
  for (let index = 0; index < panes; index++) {
    const id = (await herdr.request("workspace.create")).result.root_pane.pane_id;
    const identity = { source: "herdr:atomic", agent: "atomic" };
    const pane = { endpoint: herdr.socketPath, id };
    await herdr.request("pane.report_agent", { pane_id: id, ...identity, state: "idle" });
    if (!root) continue;
    const { shell_pid } = (await herdr.request("pane.process_info", { pane_id: id })).result.process_info;
    // This process is not in the pane, so it poses as a child of the pane's shell until the reporter has checked.
    Object.defineProperty(process, "ppid", { value: shell_pid, configurable: true });
    const stored = {};
    const reporter = createReporter({ pane, counter: { last: 0 }, identity, stored, labelled: true, servedAgents: [] });
    reporter.setTokens({ session: "api", model: "scripted", context: "12%", cost: "$0.15" });
    reporter.show({ state: "idle" });
    onCleanup(reporter.stop);
    await until(() => stored.shellPid === shell_pid);
  }
  return () => processStat(herdr.pid).cpuMs;
}

export async function benchHerdr() {
  if (!HERDR_BIN) return console.log("Herdr's CPU is skipped: set HERDR_BIN to a real Herdr.");
  process.setMaxListeners(0);
  printHeader("Herdr's CPU per idle minute", "No reporter", "Ours add", `Those of ${RELEASE} add`, "Ratio");
  for (const panes of [20, 200]) {
    const servers = [];
    for (const root of [undefined, REPO, checkOutRelease()]) servers.push(await idleServer(panes, root));
    const [alone, ...totals] = await growthPerMinute(servers, 3).finally(cleanUp);
    const [ours, released] = totals.map((total) => total - alone);
    printRow(`${panes} panes`, ms(alone), ms(ours), ms(released), (ours / released).toFixed(2));
  }
}

export async function benchIdle() {
  const readings = [];
  for (const subject of SUBJECTS) readings.push(cpuMeter((await startMetered(subject)).pid));
  printHeader("CPU per idle minute", "Extension", "Prototype");
  printRow("The host", ...(await growthPerMinute(readings).finally(cleanUp)).map(ms));
}

export async function benchHost() {
  printHeader("Cost to the host", "Extension", "Prototype");
  const handlers = await forEachSubject(handlerTimes);
  printRow("Time in the handlers of an event, median, 300 entries", ...handlers.map(([short]) => ms(short)));
  printRow("The same, 3,000 entries", ...handlers.map(([, long]) => ms(long)));
  printRow("Heap growth, a million events, dead socket", ...(await forEachSubject(heapGrowth)).map(mb));
  const loads = await forEachSubject((subject) => warmLoad(subject, PI));
  printRow("Warm load in Pi, median", ...loads.map(ms));
}
