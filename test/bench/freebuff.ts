// The hook in the stand-in Freebuff, beside that of an earlier release, and beside no hook.

import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { awkwardHome, chatFolder, setUpHome, startFreebuff } from "../support/freebuff.ts";
import { cleanUp, REPO, write } from "../support/scratch.ts";
import { openPane } from "../support/terminal.ts";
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

const CHAT = "2020-01-01T00-00-00.000Z";
const TURNS = 40;
/** The release reads the screen this often in a turn. */
const SCREEN_READ_MS = 400;
/** A quick model at work with tools, and the longest lines that Freebuff logs. */
const [STEP_MS, LINE_BYTES] = [2000, 80_000];
/** Processes differ in when they compile and collect, so each figure for CPU is the median of this many. */
const COPIES = 3;

/** Resumes a chat with a log of `megabytes`, under the hook in `root` if there is one. */
async function resume(root, { megabytes = 0, tapped } = {}) {
  const place = root ? await setUpHome(root) : awkwardHome();
  const line = `${JSON.stringify({ pid: 1, msg: "Start agent", data: "x".repeat(50_000) })}\n`;
  write(join(chatFolder(place, CHAT), "log.jsonl"), line.repeat(megabytes * 20));
  const pane = await openPane(place.project, { tapped });
  const freebuff = await startFreebuff(place, { pane, silent: !root, args: ["--continue", CHAT] });
  await freebuff.tell("session", "active");
  await freebuff.tell("cover");
  return { ...freebuff, starts: [], questions: [], faultsAtStart: processStat(freebuff.pid).childFaults };
}

async function timeTurn({ pane, tell, replying, starts, questions }, turn) {
  async function delay(status, ...command) {
    const shown = timeOf(status, pane.socketPath, pane.paneId);
    const { at } = await tell(...command);
    return (await shown) - at;
  }
  starts.push(await delay("working", "send", "Hello"));
  await replying();
  // Spreads the questions evenly over the time between two reads of the screen.
  await sleep(SCREEN_READ_MS * (1 + turn / TURNS));
  questions.push(await delay("blocked", "ask"));
  await tell("answer");
  await tell("finish");
  await pane.shows({ agent_status: "done" });
}

const peakBytes = ({ pid }) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) * 1024;

async function benchTurns() {
  const runs = [await resume(checkOutRelease()), await resume(REPO), await resume(REPO, { megabytes: 100 })];
  const unhooked = await resume();
  for (let turn = 0; turn < TURNS; turn++) for (const run of runs) await timeTurn(run, turn);
  const [withoutHook, ...cpu] = await growthPerMinute([unhooked, ...runs].map(({ pid }) => cpuMeter(pid)));

  console.log(`\nFreebuff, on ${runs[0].pane.kind}`);
  printHeader("Measure", RELEASE, "Now", "Now, 100 MB log");
  const row = (name, measure) => printRow(name, ...runs.map(measure));
  row("Enter to working, median", ({ starts }) => ms(median(starts)));
  row("The same, p90", ({ starts }) => ms(quantile(starts, 0.9)));
  row("Question shown to blocked, median", ({ questions }) => ms(median(questions)));
  row(`The same, as a share of ${RELEASE}'s`, (run) => (median(run.questions) / median(runs[0].questions)).toFixed(2));
  row("The same, slowest", ({ questions }) => ms(Math.max(...questions)));
  row(`CPU per idle minute (${ms(withoutHook)} with no hook)`, (_run, index) => ms(cpu[index]));
  row("Programs started after start-up", (run) =>
    processStat(run.pid).childFaults > run.faultsAtStart ? "some" : "none",
  );
  row("Peak memory", (run) => mb(peakBytes(run)));
}

/** All the processes stream in the same minute, and a hook's CPU is what its process uses beyond one with no hook. */
async function benchStreaming(name, stepMs) {
  const runs = [];
  for (const root of [undefined, checkOutRelease(), REPO]) {
    for (let copy = 0; copy < COPIES; copy++) runs.push(await resume(root, { tapped: true }));
  }
  for (const { tell, replying } of runs) {
    await tell("send", "Hello");
    await replying();
    await tell("stream", stepMs, LINE_BYTES);
  }
  const readings = [...runs.map(({ pid }) => cpuMeter(pid)), ...runs.map((run) => () => run.pane.tapped.length)];
  const growth = await growthPerMinute(readings);
  const [bare, old, now, , oldRequests, requests] = Array.from({ length: 6 }, (_, group) =>
    median(growth.slice(group * COPIES, (group + 1) * COPIES)),
  );
  printHeader(`A minute of ${name}`, RELEASE, "Now", "Ratio");
  printRow("Requests to Herdr", oldRequests, requests, (requests / oldRequests).toFixed(2));
  const ratio = ((now - bare) / (old - bare)).toFixed(2);
  printRow(`The hook's CPU (Freebuff's own is ${ms(bare)})`, ms(old - bare), ms(now - bare), ratio);
}

/** Freebuff evaluates this. Gives the fastest of several rounds, in nanoseconds a call. */
const timeAssign = (assign, sources) => `Math.min(...Array.from({ length: 9 }, () => {
  const [assign, sources, began] = [${assign}, ${JSON.stringify(sources)}, performance.now()];
  for (let call = 0; call < 1e5; call++) globalThis.kept = assign({}, ...sources);
  return (performance.now() - began) * 10;
}))`;

async function benchWrapper() {
  const { tell } = await resume(REPO);
  const calls = {
    "Two arguments": [{ a: 1, b: 2 }],
    "Three arguments": [{ a: 1, b: 2 }, { b: 3 }],
    "A change of the chat store": [{ askUserState: null, messages: [{}], inputValue: "" }, { inputValue: "a" }],
  };
  printHeader("One Object.assign", "Plain", "Wrapped");
  for (const [name, sources] of Object.entries(calls)) {
    const time = async (assign) => `${(await tell("evaluate", timeAssign(assign, sources))).value.toFixed(0)} ns`;
    printRow(name, await time("nativeAssign"), await time("Object.assign"));
  }
}

async function benchDeletingChats() {
  const place = await setUpHome();
  const chats = Array.from({ length: 2000 }, (_, index) => chatFolder(place, `2019-${index}`));
  for (const chat of chats) write(join(chat, "log.jsonl"), "");
  const { tell } = await startFreebuff(place, { pane: await openPane(place.project) });
  await tell("watchStalls");
  for (const chat of chats) await rm(chat, { recursive: true });
  await sleep(3000);
  console.log(`\nLongest stall while 2,000 old chats are deleted: ${ms((await tell("none")).longestStallMs)}`);
}

export async function benchFreebuff() {
  const parts = [
    benchTurns,
    () => benchStreaming("one long reply", 3_600_000),
    () => benchStreaming("steps with tools", STEP_MS),
    benchWrapper,
    benchDeletingChats,
  ];
  for (const part of parts) {
    await part();
    await cleanUp();
  }
}
