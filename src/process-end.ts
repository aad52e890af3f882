// A last word before this process ends, whether by an exit, a crash or a signal, without changing how it ends.

import { quietly } from "./quiet.ts";

const FATAL_SIGNALS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"] as const;

export type Ending = "exit" | "crash" | "signal";

/** By convention a program that handles a signal exits with 128 plus the signal's number. */
function endingOf(exitCode: number): Ending {
  if (exitCode > 128) return "signal";
  return exitCode === 0 ? "exit" : "crash";
}

/** Until the returned function is called, `lastWord` comes before a signal that this process raises to end itself. */
function watchSelfKill(lastWord: () => void): () => void {
  const { kill } = process;
  process.kill = (pid, signal = "SIGTERM") => {
    if (pid === process.pid && typeof signal === "string" && process.listenerCount(signal) === 0) lastWord();
    return kill.call(process, pid, signal);
  };
  return () => {
    process.kill = kill;
  };
}

/**
 * A signal that nobody listens to ends the process with no `exit` event, and so does one that a library such as
 * signal-exit raises again on finding itself the only listener. So we hear the signal first and step out of the list.
 * The other listeners then decide as they would without us, and a host that lives on keeps its row.
 */
function beforeDeathBy(signal: NodeJS.Signals, lastWord: () => void): () => void {
  let isCancelled = false;
  function onSignal(): void {
    const stopWatching = watchSelfKill(lastWord);
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    queueMicrotask(() => {
      stopWatching();
      if (!isCancelled) process.prependOnceListener(signal, onSignal);
    });
  }
  process.prependOnceListener(signal, onSignal);
  return () => {
    isCancelled = true;
    process.off(signal, onSignal);
  };
}

/** `lastWord` cannot await anything. Returns the function that cancels it. */
export function onProcessEnd(lastWord: (ending: Ending) => void): () => void {
  const onExit = (code: number): void => quietly(() => lastWord(endingOf(code)));
  process.on("exit", onExit);
  const cancels = FATAL_SIGNALS.map((signal) => beforeDeathBy(signal, () => quietly(() => lastWord("signal"))));
  return () => {
    process.off("exit", onExit);
    for (const cancel of cancels) cancel();
  };
}
