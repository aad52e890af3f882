// Chooses where Freebuff's status goes and where its screen is read: a Herdr pane, or else a terminal of hc.

import { writeFileSync } from "node:fs";
import { isatty } from "node:tty";
import { isLabelled } from "../herdr/config.ts";
import { raiseAlert } from "../herdr/own-alerts.ts";
import { paneFromEnv } from "../herdr/pane.ts";
import { createReporter, type Reporter } from "../herdr/reporter.ts";
import { createCounter } from "../herdr/writer.ts";
import { SERVED_AGENTS } from "../host/hosts.ts";
import type { Dispatch } from "../status/store.ts";
import { isInHc, readHcScreen } from "../terminal/hc.ts";
import { createTerminalReporter, encodeReport } from "../terminal/protocol.ts";

export const NAME = "freebuff";
const STDOUT = 1;

export interface FreebuffOutput extends Pick<Reporter, "show" | "readScreen">, Partial<Pick<Reporter, "setResume">> {
  /** Raises an alert. Resolves to false if it should be tried again later. */
  alert(text: string): Promise<boolean>;
  leave(bySignal: boolean): unknown;
}

export function openOutput(dispatch: Dispatch): FreebuffOutput | undefined {
  const pane = paneFromEnv(process.env);
  if (pane) {
    const reporter = createReporter({
      identity: { source: NAME, agent: NAME },
      labelled: isLabelled(process.env),
      servedAgents: SERVED_AGENTS,
      // Only the user starts a new Freebuff in this pane, so they already know that the last one died.
      isUserPresent: true,
      onAbandonedRow: () => dispatch({ type: "abandoned-row-found", isUserPresent: true }),
      pane,
      counter: createCounter(),
      stored: {},
    });
    return { ...reporter, alert: (text) => raiseAlert(pane, "Freebuff", text) };
  }
  if (!isInHc(process.env) || !isatty(STDOUT)) return undefined;
  // Freebuff's renderer captures `process.stdout`. On macOS it draws from another thread, and a report can land inside
  // one of its sequences, so each report is one write and none is made unless the state has changed.
  const reporter = createTerminalReporter(NAME, {}, (report) => writeFileSync(STDOUT, encodeReport(report)));
  // hc has no alerts.
  return { ...reporter, readScreen: () => readHcScreen(process.env), alert: async () => true };
}
