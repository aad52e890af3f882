// From 1.1 Pi writes status reports to its terminal by itself, all through one method. Two writers would overwrite
// each other, so we step in front of that method. Behind it the host still decides whether its terminal listens.

import { PACKAGE_NAME } from "../installation.ts";
import { quietly } from "../quiet.ts";
import type { Report } from "../terminal/protocol.ts";
import { fieldsOf, textOf } from "../unchecked.ts";
import type { HostApi, HostContext } from "./api.ts";
import type { Host } from "./hosts.ts";
import { terminalMemory } from "./memory.ts";
import { wrapMethod } from "./wrap.ts";

const METHOD = "setProgramStatus";

export interface OwnReports {
  /** Takes over the host's reports, if it makes any and lets us. Before a session there is no `ui` to ask. */
  intercept(ui: HostContext["ui"] | undefined): "intercepted" | "none" | "out-of-reach";
  latest(): Report | undefined;
  onReport(listener: () => void): void;
  /** Hands a report to the host's terminal, in place of the host's own. */
  send(report: Report): void;
}

/** A widget's factory is given the TUI. This widget is removed before anything is drawn. */
function terminalOf(ui: HostContext["ui"]): object | undefined {
  let terminal: object | undefined;
  ui.setWidget?.(PACKAGE_NAME, (tui) => {
    terminal = tui.terminal;
    return { render: () => [], invalidate() {} };
  });
  if (terminal) ui.setWidget(PACKAGE_NAME, undefined);
  return terminal;
}

/** A later host that renames the method would still have some member with these words in its name. */
function knowsProtocol(terminal: object): boolean {
  const names = [terminal, Object.getPrototypeOf(terminal) ?? {}].flatMap(Object.getOwnPropertyNames);
  return names.some((name) => /programstatus/i.test(name));
}

/** The host's message is a dialog's title or the session's name, so it is withheld wherever we withhold those. */
function withoutSecrets(report: Report, host: Host): Report {
  const isSecret = report.state === "blocked" ? host.hidesTitles && report.kind !== "auth" : host.namesAfterPrompt;
  return { ...report, message: isSecret ? undefined : textOf(report.message) };
}

export function createOwnReports(pi: HostApi, host: Host): OwnReports {
  const memory = terminalMemory();
  const listeners: (() => void)[] = [];
  let terminal: object | undefined;

  function onCall(call: (args: unknown[]) => unknown, args: unknown[]): unknown {
    const [report] = args;
    // Our own reports come this way too, and so can a last one from the instance that we have replaced.
    if (report === memory.sent || !textOf(fieldsOf(report).state)) return call(args);
    memory.hostReport = withoutSecrets(report as Report, host);
    // The host reports an extension's dialog from inside the call that opens it, just before we have a hold for it.
    for (const listener of listeners) queueMicrotask(() => quietly(listener));
    return undefined;
  }

  return {
    intercept(ui) {
      if (host.runsExtensionsInChild) return "out-of-reach";
      terminal ??= ui && quietly(() => terminalOf(ui));
      // A host without `getSettings` is older than the protocol. Of any other we cannot tell, so we leave it alone.
      if (!terminal) return pi.getSettings ? "out-of-reach" : "none";
      if (!wrapMethod(terminal, METHOD, onCall)) return knowsProtocol(terminal) ? "out-of-reach" : "none";
      // The terminal keeps the last report, which the host made before we were first loaded.
      const earlier = fieldsOf(terminal).programStatus as Report | undefined;
      memory.sent ??= earlier && { ...earlier };
      memory.hostReport ??= earlier && withoutSecrets(earlier, host);
      return "intercepted";
    },
    latest: () => memory.hostReport,
    onReport: (listener) => void listeners.push(listener),
    send(report) {
      (terminal as Record<typeof METHOD, (report: Report) => void>)[METHOD](report);
    },
  };
}
