// The output to the terminal. It goes through the host if that writes reports of its own. If the host writes none we
// write them, but only in hc: we cannot ask a terminal whether it listens, because the answer would go to the host.

import { createTimer } from "../quiet.ts";
import type { Status } from "../status/reducer.ts";
import { isInHc } from "../terminal/hc.ts";
import { encodeReport, type Report } from "../terminal/protocol.ts";
import { createTerminalReporter, type TerminalReporter } from "../terminal/reporter.ts";
import type { HostApi } from "./api.ts";
import type { Host } from "./hosts.ts";
import { terminalMemory } from "./memory.ts";
import type { Output } from "./output.ts";
import type { OwnReports } from "./own-reports.ts";

/** If no successor has started by now, the extension has been removed, and we no longer speak for the agent. */
export const SUCCESSOR_DUE_MS = 30_000;

export type Route = "through-host" | "direct" | "none";

export interface TerminalOutput extends Output {
  route(): Route;
}

/** Whether it is worth following a host outside a pane. One without `getSettings` is too old to report by itself. */
export const mayReachTerminal = (pi: HostApi, host: Host): boolean =>
  !host.runsExtensionsInChild && (isInHc(process.env) || pi.getSettings !== undefined);

const write = (report: Report): void => void process.stdout.write(encodeReport(report));

function routeFor(reach: ReturnType<OwnReports["intercept"]>): Route {
  if (reach === "intercepted") return "through-host";
  return reach === "none" && isInHc(process.env) && process.stdout.isTTY ? "direct" : "none";
}

export function createTerminalOutput(host: Host, ownReports: OwnReports): TerminalOutput {
  const memory = terminalMemory();
  const lapse = createTimer();
  let route: Route = "none";
  let reporter: TerminalReporter | undefined;
  let isStopped = false;
  let status: Status | undefined;

  function giveUpWaiting(): void {
    status = undefined;
    reporter?.show(undefined);
  }

  ownReports.onReport(() => reporter?.show(status));
  return {
    route: () => route,
    open(ctx) {
      memory.cancelLapse?.();
      isStopped = false;
      reporter?.stop();
      route = routeFor(ownReports.intercept(ctx?.ui));
      const send = route === "direct" ? write : ownReports.send;
      reporter = route === "none" ? undefined : createTerminalReporter(host.name, memory, send);
    },
    show(next) {
      // What happens before we have a route is the host's to tell, and would be stale by the time that we had one.
      if (!reporter) return;
      status = next;
      reporter.show(next);
    },
    stop() {
      if (!reporter || isStopped) return;
      isStopped = true;
      reporter.stop();
      // Work that was open still hides the host's "done" until a successor takes over.
      if (status?.state === "idle") status = undefined;
      lapse.set(SUCCESSOR_DUE_MS, giveUpWaiting);
      memory.cancelLapse = lapse.clear;
    },
    leaveNow: () => reporter?.clear(),
  };
}
