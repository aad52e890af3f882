// The hook in the stand-in Freebuff, resuming a chat with an empty log and one with a log of 100 MB.

import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  awkwardHome,
  BUSY,
  chatFolder,
  IDLE,
  QUESTION,
  setUpHome,
  startFreebuff,
  TURN_START,
} from "../support/freebuff.ts";
import { cleanUp, write } from "../support/scratch.ts";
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

const CHAT = "2020-01-01T00-00-00.000Z";
const TURNS = 40;

async function resume(place, megabytes, silent) {
  const line = `${JSON.stringify({ pid: 1, msg: "Start agent", data: "x".repeat(50_000) })}\n`;
  write(join(chatFolder(place, CHAT), "log.jsonl"), line.repeat(megabytes * 20));
  const pane = await openPane(place.project);
  const freebuff = await startFreebuff(place, { pane, silent, args: ["--continue", CHAT] });
  return { ...freebuff, starts: [], questions: [], faultsAtStart: processStat(freebuff.pid).childFaults };
}

async function timeTurn({ pane, tell, draw, starts, questions }, turn) {
  async function delay(status, ...command) {
    const shown = timeOf(status, pane.socketPath, pane.paneId);
    const { at } = await tell(...command);
    return (await shown) - at;
  }
  starts.push(await delay("working", "log", TURN_START));
  await draw(BUSY);
  // Spreads the questions evenly over the time between two looks at the screen.
  await sleep((turn * 400) / TURNS);
  questions.push(await delay("blocked", "draw", QUESTION));
  await tell("draw", IDLE);
  await tell("log", { msg: "Main prompt finished" });
  await pane.shows({ agent_status: "done" });
}

async function stallWhileDeletingChats() {
  const place = await setUpHome();
  const chats = Array.from({ length: 2000 }, (_, index) => chatFolder(place, `2019-${index}`));
  for (const chat of chats) write(join(chat, "log.jsonl"), "");
  const { tell } = await startFreebuff(place, { pane: await openPane(place.project) });
  await tell("watchStalls");
  for (const chat of chats) await rm(chat, { recursive: true });
  await sleep(3000);
  return (await tell("none")).longestStallMs;
}

const peakBytes = ({ pid }) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) * 1024;

export async function benchFreebuff() {
  const runs = [await resume(await setUpHome(), 0), await resume(await setUpHome(), 100)];
  const unhooked = await resume(awkwardHome(), 0, true);
  for (let turn = 0; turn < TURNS; turn++) for (const run of runs) await timeTurn(run, turn);
  const [withoutHook, ...cpu] = await growthPerMinute([unhooked, ...runs].map(({ pid }) => cpuMeter(pid)));

  console.log(`\nFreebuff, on ${runs[0].pane.kind}`);
  printHeader("Measure", "Empty log", "100 MB log");
  const row = (name, measure) => printRow(name, ...runs.map(measure));
  row("Turn-start line to working, median", ({ starts }) => ms(median(starts)));
  row("The same, p90", ({ starts }) => ms(quantile(starts, 0.9)));
  row("Question shown to blocked, median", ({ questions }) => ms(median(questions)));
  row("The same, slowest", ({ questions }) => ms(Math.max(...questions)));
  row(`CPU per idle minute (${ms(withoutHook)} with no hook)`, (_run, index) => ms(cpu[index]));
  row("Programs started after start-up", (run) =>
    processStat(run.pid).childFaults > run.faultsAtStart ? "some" : "none",
  );
  row("Peak memory", (run) => mb(peakBytes(run)));
  await cleanUp();
  console.log(`\nLongest stall while 2,000 old chats are deleted: ${ms(await stallWhileDeletingChats())}`);
}
