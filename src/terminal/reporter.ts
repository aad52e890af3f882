// One agent's presence in a terminal. Nothing is answered there, so there is nothing to retry or to read back.

import { quietly } from "../quiet.ts";
import type { Status } from "../status/reducer.ts";
import { mergeReports } from "./merge.ts";
import { encodeReport, type Report } from "./protocol.ts";

/** What the reporters that follow one another in a process share, so that a reload repeats nothing. */
export interface TerminalMemory {
  sent?: Report;
  /** The last report that the host made by itself. */
  hostReport?: Report;
  /** A successor calls this, so that the status which its predecessor left does not lapse. */
  cancelLapse?(): void;
}

export interface TerminalReporter {
  /** Sends a report if it differs from the last. With no status of ours, the host's stands, or none. */
  show(status: Status | undefined): void;
  /** Leaves the status for a successor. */
  stop(): void;
  /** A terminal keeps the status of a program that was started from a shell, even after that program has ended. */
  clear(): void;
}

export function createTerminalReporter(
  app: string,
  memory: TerminalMemory,
  send: (report: Report) => void,
): TerminalReporter {
  function sendIfNew(report: Report): void {
    if (memory.sent && encodeReport(memory.sent) === encodeReport(report)) return;
    memory.sent = report;
    send(report);
  }

  // Another program may have replaced or cleared the status while this one was suspended.
  const repeat = (): void => void quietly(() => memory.sent && send(memory.sent));
  process.on("SIGCONT", repeat);
  return {
    show: (status) => sendIfNew({ ...mergeReports(status, memory.hostReport), app: memory.hostReport?.app ?? app }),
    stop: () => void process.off("SIGCONT", repeat),
    clear() {
      if (memory.sent) sendIfNew({ state: "clear" });
    },
  };
}
