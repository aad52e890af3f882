import type { Handler, HostContext, HostEvents } from "../api.ts";

/** One kind of evidence about what the agent is doing. A source raises and releases holds, and knows no output. */
export interface Source {
  /** The host's events that it follows, while this instance of the extension owns the pane. */
  on?: { [Name in keyof HostEvents]?: Handler<Name> };
  /** The bus channels that it follows. These are heard from the moment of loading, and right through a reload. */
  channels?: Record<string, (payload: Record<string, unknown>) => void>;
  /** Takes up whatever is under way without its having been told. This may be called at any time, and repeatedly. */
  look?(ctx: HostContext): void;
  /** Ends its timers and subscriptions, and forgets what it knew. */
  stop?(): void;
}
