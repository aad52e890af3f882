// Reads the log of the hosts that a test runs.

import { existsSync, readFileSync } from "node:fs";
import { vi } from "vitest";
import { listFiles, logFolder } from "../../src/log/files.ts";
import { report } from "../../src/setup/report.ts";

export function logFiles(folder = logFolder(process.env)) {
  return existsSync(folder) ? listFiles(folder).map(({ path }) => path) : [];
}

export function logText(folder) {
  const texts = logFiles(folder).map((path) => readFileSync(path, "utf8"));
  return texts.join("");
}

/** What `scripts/setup report` prints, run in this process. */
export function reportOf(pane) {
  const lines = [];
  const spies = ["log", "error"].map((name) => vi.spyOn(console, name).mockImplementation((line) => lines.push(line)));
  const status = report(pane);
  for (const spy of spies) spy.mockRestore();
  return { status, text: lines.join("\n") };
}

/** The states in a report's timeline, without repeats. */
export function statesIn(text) {
  const states = [...text.matchAll(/^[\d:.]{12} {2}(idle|working|blocked) /gm)].map(([, state]) => state);
  return states.filter((state, index) => state !== states[index - 1]);
}
