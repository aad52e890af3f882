// Compares src/host/api.ts with a real Atomic's types. The ordinary `tsc` cannot: it has only Pi's, so it takes our word
// for whatever Atomic adds. `atomic.test.ts` compiles this file.

import type * as Atomic from "@bastani/atomic";
import type * as Pi from "@earendil-works/pi-coding-agent";
import type { HostApi, HostContext, HostEvents, HostModule, TaskWatch } from "../../src/host/api.ts";

/** The members of ours that Atomic lacks. It leaves out those of `Shared`, which the ordinary `tsc` checks. */
type Lacks<Theirs, Ours, Shared = object> = Exclude<keyof Ours, keyof Theirs | keyof Shared>;

/** What a method returns. It is `never`, which has every key, if there is no such method: that is reported by itself. */
type Result<Owner, Name extends string> = [Owner] extends [never]
  ? never
  : Name extends keyof Owner
    ? NonNullable<Owner[Name]> extends (...args: never[]) => infer Value
      ? NonNullable<Value>
      : never
    : never;

type TaskHost<Context> = Result<Context, "getAgentTaskHost">;
type TheirTaskWatch = Extract<Result<TaskHost<Atomic.ExtensionContext>, "watchOwnerTasks">, { ok: true }>["value"];

export type Missing =
  | Lacks<typeof Atomic, HostModule>
  | Lacks<Atomic.ExtensionAPI, HostApi>
  | Lacks<Atomic.ExtensionContext, HostContext, Pi.ExtensionContext>
  | Lacks<Atomic.SessionManager, HostContext["sessionManager"], Pi.ExtensionContext["sessionManager"]>
  | Lacks<Atomic.SessionShutdownEvent, HostEvents["session_shutdown"], Pi.SessionShutdownEvent>
  | Lacks<TaskHost<Atomic.ExtensionContext>, TaskHost<HostContext>>
  | Lacks<TheirTaskWatch, TaskWatch>;

declare const atomic: typeof Atomic;
export const hostModule: Omit<HostModule, "AgentSession" | "SettingsManager"> = atomic;
