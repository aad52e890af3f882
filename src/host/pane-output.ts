// The output to a Herdr pane. It keeps one reporter, for the present session and settings.

import { isLabelled } from "../herdr/config.ts";
import type { Pane } from "../herdr/pane.ts";
import { createReporter, type Reporter } from "../herdr/reporter.ts";
import { withoutSession } from "../herdr/wire.ts";
import { quietly } from "../quiet.ts";
import type { Status } from "../status/reducer.ts";
import type { HostApi, HostModule } from "./api.ts";
import { builtInRuns } from "./built-in.ts";
import type { Host } from "./hosts.ts";
import { processMemory, sessionCounter } from "./memory.ts";
import type { Output } from "./output.ts";
import { sessionOf } from "./session.ts";
import { settingsOf } from "./settings.ts";

export interface PaneOutput extends Output {
  reporter(): Reporter | undefined;
}

export function createPaneOutput(pi: HostApi, pane: Pane, host: Host, hostModule: HostModule): PaneOutput {
  const memory = processMemory();
  let reporter: Reporter | undefined;
  let lastReporter: Reporter | undefined;
  let reportingFor: string | undefined;
  let status: Status | undefined;

  return {
    reporter: () => reporter,
    open(ctx, reason) {
      const lastSession = memory.session && { ...memory.session, start: "resume" as const };
      const session = ctx ? quietly(() => sessionOf(ctx, reason)) : lastSession;
      const yields = ctx && host.hasBuiltIn && builtInRuns(hostModule.VERSION ?? "", ctx, settingsOf(pi, hostModule));
      const subject = JSON.stringify([session?.ref, yields]);
      if (reporter && subject === reportingFor) return;
      reportingFor = subject;
      memory.session = session;
      memory.pane ??= pane;
      reporter?.stop();
      reporter = createReporter({
        pane: memory.pane,
        stored: memory.stored,
        counter: sessionCounter(pi, hostModule, memory),
        identity: session ? host.identity : withoutSession(host.identity),
        labelled: isLabelled(process.env),
        defersTo: host.defersTo,
        session,
        yields,
      });
      lastReporter = reporter;
      if (status) reporter.show(status);
    },
    show(next) {
      status = next;
      reporter?.show(next);
    },
    stop() {
      reporter?.stop();
      reporter = undefined;
      status = undefined;
    },
    leave: (bySignal) => reporter?.leave(bySignal),
    leaveNow: (bySignal) => lastReporter?.leaveNow(bySignal),
  };
}
