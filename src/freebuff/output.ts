// Where Freebuff's status goes, and where its screen is read: a Herdr pane, or a terminal of hc.

import { writeFileSync } from "node:fs";
import { isatty } from "node:tty";
import { isLabelled } from "../herdr/config.ts";
import { type Pane, paneFromEnv } from "../herdr/pane.ts";
import { createReporter, type Reporter } from "../herdr/reporter.ts";
import { createCounter } from "../herdr/sequence.ts";
import { isInHc, readHcScreen } from "../terminal/hc.ts";
import { encodeReport } from "../terminal/protocol.ts";
import { createTerminalReporter } from "../terminal/reporter.ts";

const NAME = "freebuff";
const STDOUT = 1;

export type Output = Pick<Reporter, "show" | "readScreen" | "leaveNow"> & Partial<Pick<Reporter, "setResume">>;

function paneOutput(pane: Pane): Output {
  const identity = { source: NAME, agent: NAME };
  const labelled = isLabelled(process.env);
  const reporter = createReporter({ pane, counter: createCounter(), identity, stored: {}, labelled });
  // Freebuff has no tokens of its own, but this starts the one for the time.
  reporter.setTokens({});
  return reporter;
}

function terminalOutput(): Output {
  // Freebuff's renderer captures `process.stdout`. On macOS it draws from another thread, and a report can land inside
  // one of its sequences, so each report is one write and none is made unless the state has changed.
  const { show, clear } = createTerminalReporter(NAME, {}, (report) => writeFileSync(STDOUT, encodeReport(report)));
  return { show, readScreen: () => readHcScreen(process.env), leaveNow: clear };
}

export function openOutput(): Output | undefined {
  const pane = paneFromEnv(process.env);
  if (pane) return paneOutput(pane);
  return isInHc(process.env) && isatty(STDOUT) ? terminalOutput() : undefined;
}
