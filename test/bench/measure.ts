import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { exchange } from "../../src/herdr/socket.ts";

export const now = () => performance.timeOrigin + performance.now();

export const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * q)];
export const median = (values) => quantile(values, 0.5);
export const ms = (value) => `${value.toFixed(value < 1 ? 3 : 1)} ms`;
export const mb = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

export function printRow(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}

/** Reads a process's CPU time, to the nanosecond. An ended thread keeps its last reading. */
export function cpuMeter(pid) {
  const threads = new Map();
  return () => {
    for (const task of readdirSync(`/proc/${pid}/task`)) {
      threads.set(task, Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10) / 1e6);
    }
    return [...threads.values()].reduce((sum, each) => sum + each, 0);
  };
}

/** CPU time with that of ended threads, in steps of 10 ms, and the page faults of ended children. */
export function processStat(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").map(Number);
  return { cpuMs: (fields[11] + fields[12]) * 10, childFaults: fields[8] };
}

/** How much each reading grows in a minute, after start-up garbage has been collected. */
export async function growthPerMinute(readings, minutes = 1) {
  await sleep(45_000);
  const before = readings.map((read) => read());
  await sleep(minutes * 60_000);
  return readings.map((read, index) => (read() - before[index]) / minutes);
}

/** When a pane is first seen to show `status`. Reads overlap, 3 ms apart, since any one may meet Herdr's sleep. */
export function timeOf(status, socketPath, paneId) {
  return new Promise((resolve) => {
    const polling = setInterval(async () => {
      const { result } = await exchange(socketPath, "pane.get", { pane_id: paneId }, 1000);
      if (result?.pane.agent_status !== status) return;
      clearInterval(polling);
      resolve(now());
    }, 3);
  });
}
