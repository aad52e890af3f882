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
  /** Removes what is shown, because the host is exiting. */
  leave(bySignal: boolean): Promise<void> | undefined;
}
