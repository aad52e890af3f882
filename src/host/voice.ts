// Decides whether this instance of the extension speaks for the pane, and hands the pane on to the next. A process
// loads the extension many times: at each reload and new session, and for each subagent.

import { claimPane, type Pane } from "../herdr/pane.ts";
import { createReporter, type Reporter } from "../herdr/reporter.ts";
import { onProcessEnd } from "../process-end.ts";
import { quietly } from "../quiet.ts";
import { RESTING, reduce } from "../status/reducer.ts";
import { createTracker, type Tracker } from "../status/tracker.ts";
import type { HostApi, HostContext, HostEvents, HostModule } from "./api.ts";
import { builtInRuns } from "./built-in.ts";
import { watchBus } from "./bus.ts";
import type { Host } from "./identity.ts";
import { processMemory, sessionCounter } from "./memory.ts";
import { isSignal, type StartReason, sessionOf } from "./session.ts";
import { settingsOf } from "./settings.ts";

export interface Voice {
  tracker: Tracker;
  /** Present while this instance speaks. */
  reporter(): Reporter | undefined;
  /** Starts to speak if this is the root, and says whether it is. Before `session_start` there is no reason. */
  begin(ctx: HostContext, reason?: StartReason): boolean;
  /** Runs each of `stops` when this instance falls silent. */
  whenSilent(...stops: (() => void)[]): void;
  shutDown(event: HostEvents["session_shutdown"]): Promise<void> | undefined;
}

function isInteractive(ctx: HostContext): boolean {
  const admitsRpc = process.env.HERDR_ATOMIC_TEST_ALLOW_RPC_ROOT === "1";
  return !ctx.isPresentationOnly && (ctx.mode === "tui" || (admitsRpc && ctx.mode === "rpc"));
}

export function createVoice(pi: HostApi, pane: Pane, host: Host, hostModule: HostModule): Voice {
  const memory = processMemory(pane);
  // Holds can be raised before `session_start`, so listening starts now, from where the last root has got to.
  const tracker = createTracker(reduce(memory.root?.activity() ?? RESTING, { type: "reload" }));
  const stopListening = watchBus(pi.events, tracker);
  const stops: (() => void)[] = [];
  const self = { activity: tracker.activity, isSpeaking: () => reporter !== undefined, retire };
  let reporter: Reporter | undefined;
  let speakingFor: string | undefined;
  let ended = false;

  function fallSilent(): void {
    ended = true;
    tracker.publishTo(undefined);
    reporter?.stop();
    reporter = undefined;
    for (const stop of stops.splice(0)) quietly(stop);
  }

  function retire(): void {
    fallSilent();
    stopListening();
    if (memory.root === self) memory.root = undefined;
  }

  function takeOver(ctx: HostContext, reason: StartReason = "startup"): boolean {
    // A session that starts up beside a live root is its helper. Atomic's reload starts the successor first.
    const isHelper = reason === "startup" && memory.root?.isSpeaking();
    if (ended || isHelper || !isInteractive(ctx) || !claimPane()) return false;
    memory.root?.retire();
    memory.root = self;
    return true;
  }

  return {
    tracker,
    reporter: () => reporter,
    begin(ctx, reason) {
      if (!reporter && !takeOver(ctx, reason)) return false;
      const session = quietly(() => sessionOf(ctx, reason));
      const yields = host.name === "atomic" && builtInRuns(hostModule.VERSION ?? "", ctx, settingsOf(pi, hostModule));
      // Atomic starts each new session twice.
      const subject = JSON.stringify([session?.ref, yields]);
      if (subject === speakingFor) return true;
      speakingFor = subject;
      reporter?.stop();
      reporter = createReporter({
        pane: memory.pane,
        stored: memory.stored,
        counter: sessionCounter(pi, hostModule, memory),
        identity: host.identity,
        labelled: process.env.HERDR_ATOMIC_LABELS !== "0",
        session,
        yields,
      });
      const { leaveNow } = reporter;
      memory.cancelLastWord?.();
      memory.cancelLastWord = onProcessEnd((ending) => leaveNow(ending === "signal"));
      tracker.publishTo(reporter.show);
      return true;
    },
    whenSilent: (...more) => void stops.push(...more),
    shutDown(event) {
      const { reason } = event;
      const leaving = reason === "quit" ? reporter?.leave(isSignal(event)) : undefined;
      // Background work can end during a reload, so the root listens on until its successor retires it.
      if (reason === "reload" && memory.root === self) fallSilent();
      else retire();
      return leaving;
    },
  };
}
