// Which host this is, and the quirks that it cannot be asked about.

import { basename } from "node:path";
import type { Identity } from "../herdr/wire.ts";
import { quietly } from "../quiet.ts";
import type { HostApi, HostModule } from "./api.ts";

export interface Host {
  name: string;
  identity: Identity;
  /** Known to raise `agent_settled`. Atomic is idle between retries, so a timer must not decide there. */
  settles: boolean;
  /** Atomic runs extensions in a child process, and prints a warning when one asks for the keyboard. */
  hidesKeys: boolean;
  /** Kimchi's dialog titles hold the command that they ask about. */
  hidesTitles: boolean;
  /** Kimchi names a session with the start of its first prompt when it gets no title from a model. */
  namesAfterPrompt: boolean;
  /** We can name the command that restores it. Herdr restores Pi by itself. */
  resumable: boolean;
}

export function identifyHost(title: string, env: NodeJS.ProcessEnv): Host {
  const name =
    basename(title)
      .toLowerCase()
      .replace(/-rpc$/, "")
      .replace(/[^\w.-]/g, "-")
      .slice(0, 40) || "agent";
  const agent = name === "atomic" && env.HERDR_ATOMIC_REPORT_AS_PI === "1" ? "pi" : name;
  const resumable = agent === "atomic" || agent === "kimchi";
  return {
    name,
    identity: { source: `${resumable || agent === "pi" ? "herdr" : "custom"}:${agent}`, agent },
    settles: name === "atomic",
    hidesKeys: name === "atomic",
    hidesTitles: name === "kimchi",
    namesAfterPrompt: name === "kimchi",
    resumable,
  };
}

/** The host's own package, where we need it. A static import that fails would stop the host from starting. */
export async function importHost(pi: HostApi, { name }: Host): Promise<HostModule> {
  async function load(): Promise<HostModule> {
    if (name === "atomic") return import("@bastani/atomic");
    return pi.getSettings ? {} : import("@earendil-works/pi-coding-agent");
  }
  return (await quietly(load)) ?? {};
}
