import { quietly } from "../quiet.ts";
import type { Status } from "../status/reducer.ts";
import type { HostContext } from "./api.ts";
import type { StartReason } from "./session.ts";

/** Where the owner's statuses go. */
export interface Output {
  /** Starts, or takes note of a changed session or setting. There is no context before the host has a session. */
  open(ctx?: HostContext, reason?: StartReason): void;
  show(status: Status): void;
  /** Falls silent, and leaves what is shown for a successor. */
  stop(): void;
  /** Removes what is shown, because the host is quitting. An output that needs no time for that has only `leaveNow`. */
  leave?(bySignal: boolean): Promise<void> | undefined;
  /** Removes what is still shown as the process ends. This comes after `stop` too, if there was no successor. */
  leaveNow(bySignal: boolean): void;
}

/** An error in one output does not keep anything from the others. */
export function combineOutputs(outputs: Output[]): Required<Output> {
  function each(work: (output: Output) => void): void {
    for (const output of outputs) quietly(() => work(output));
  }
  return {
    open: (ctx, reason) => each((output) => output.open(ctx, reason)),
    show: (status) => each((output) => output.show(status)),
    stop: () => each((output) => output.stop()),
    leave: async (bySignal) => void (await Promise.all(outputs.map((output) => output.leave?.(bySignal)))),
    leaveNow: (bySignal) => each((output) => output.leaveNow(bySignal)),
  };
}
