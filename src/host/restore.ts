// Whether Atomic, Kimchi or Pi is brought back after Herdr restarts, and by which command.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isHerdrPiSource, supportsResume } from "../herdr/wire.ts";
import { type Launch, restoreCommand } from "../restore/command.ts";
import { checkConfinement } from "../restore/confinement.ts";
import type { FlagRules } from "../restore/flags.ts";
import { absolutePath, readLaunch } from "../restore/launch.ts";
import { NOT_RESTORED, RESTORED, type Refusal, type RestoreWords } from "../restore/reasons.ts";
import { fieldsOf, textOf } from "../runtime/unchecked.ts";
import type { HostContext } from "./api.ts";
import { expandHome, type Host } from "./hosts.ts";
import { processMemory } from "./memory.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

/**
 * An omitted flag picks the session, is saved in it, is cosmetic, or is a key. Atomic rebuilds the arguments for the
 * process that runs its extensions: they have all the flags of the launch, and `--mode` and a bootstrap file besides.
 */
export const HOST_FLAGS: FlagRules = {
  switches: words(`--no-tools -nt --no-builtin-tools -nbt --no-extensions -ne --no-mcp --no-skills -ns
    --no-prompt-templates -np --no-themes --no-context-files -nc --approve -a --no-approve -na --offline`),
  withValue: words("--tools -t --exclude-tools -xt --models --allow-tool --deny-tool"),
  withPath: words(`--extension -e --skill --prompt-template --theme --system-prompt --append-system-prompt
    --permissions-config --mcp-config --agent-dir`),
  omittedSwitches: words("--continue -c --resume -r --no-session --verbose"),
  omittedWithValue: words(`--api-key --provider --model --thinking --mode --name -n --session --session-id --session-dir
    --session-store --session-prefix --fork --use-theme --tui-mode --internal-engine-bootstrap`),
};

/** These set Kimchi's first mode. The user may have changed it since, so the live mode is repeated in their place. */
const MODE_SWITCHES = words("--plan --auto --yolo --dangerously-skip-permissions");
/** Kimchi's modes, strictest first. */
const MODES = ["plan", "default", "auto", "yolo"] as const;
export const MODE_CHANNEL = "permissions:mode_changed";

/** Kimchi saves a change of mode only at the next prompt. If it does not tell its mode, it gets the strictest. */
function liveMode(variable: string, { sessionManager }: HostContext): string {
  const told = process.env[`${variable}_${sessionManager.getSessionId()}`];
  return MODES.find((mode) => mode === told) ?? MODES[0];
}

/** A variable that only names the usual folder changes nothing, unless it also keeps the host from a second folder. */
function folderVariables({ home }: Host): string[] {
  if (!home) return [];
  const isUsual = (name: string): boolean =>
    absolutePath(expandHome(process.env[name] ?? "")) === absolutePath(join(homedir(), home.folder));
  return home.variables.filter((name) => home.alsoLoads || !isUsual(name));
}

function launchOf(host: Host): Launch | Refusal {
  if (!host.resumesBy) return { refused: "unknownHost" };
  const memory = processMemory();
  const omittedSwitches = [...HOST_FLAGS.omittedSwitches, ...(host.modeVariable ? MODE_SWITCHES : [])];
  memory.shell ??= checkConfinement();
  memory.launch ??= readLaunch(host.name, { ...HOST_FLAGS, omittedSwitches }, folderVariables(host), memory.shell);
  return memory.launch;
}

/** Whether the bare program repeats the launch. Herdr restores a `herdr:pi` session with no flag and no variable. */
export function isPlainLaunch(host: Host): boolean {
  const launch = launchOf(host);
  return !("refused" in launch) && launch.flags.length === 0 && Object.keys(launch.variables).length === 0;
}

function isSaved({ sessionManager: session }: HostContext): boolean {
  const file = session.getSessionFile?.();
  if (file) return existsSync(file);
  // Without a file to look for, we go by the first reply, which is when hosts save.
  const hasReply = session.getEntries().some((entry) => entry.type === "message" && entry.message.role === "assistant");
  return session.isPersisted?.() !== false && hasReply;
}

/** The flags that say where the session is kept. Atomic 0.10 keeps it in SQLite. */
export function storeFlags({ sessionManager: session }: HostContext): string[] {
  const { adapter, location, prefix } = fieldsOf(session.getSessionStore?.().descriptor);
  if (adapter === "node-sqlite") {
    const prefixFlags = textOf(prefix) ? ["--session-prefix", `${prefix}`] : [];
    return ["--session-store", absolutePath(`${location}`), ...prefixFlags];
  }
  const isElsewhere = adapter === undefined ? session.usesDefaultSessionDir?.() === false : adapter === "jsonl";
  return isElsewhere ? ["--session-dir", absolutePath(session.getSessionDir())] : [];
}

function commandFor(host: Host, ctx: HostContext): string[] | Refusal {
  const launch = launchOf(host);
  if ("refused" in launch) return launch;
  // A host exits with an error when it is told to resume a session that was never saved.
  if (!isSaved(ctx)) return { refused: "unsaved" };
  const { modeVariable } = host;
  const variables = { ...launch.variables, ...(modeVariable && { [modeVariable]: liveMode(modeVariable, ctx) }) };
  const file = host.resumesBy === "path" && ctx.sessionManager.getSessionFile?.();
  const session = file ? absolutePath(file) : ctx.sessionManager.getSessionId();
  return restoreCommand({ ...launch, variables }, [...storeFlags(ctx), "--session", session], process.platform);
}

export interface Restore {
  /** The command for Herdr to keep. It is null if there must be none, and undefined if it is not ours to give. */
  command?: string[] | null;
  words: RestoreWords;
}

export function restoreOf(host: Host, ctx: HostContext): Restore {
  if (processMemory().yields) return { words: RESTORED.byBuiltIn };
  if (host.name === "pi" && isHerdrPiSource(host.identity) && isPlainLaunch(host)) {
    return { words: isSaved(ctx) ? RESTORED.byHerdr : NOT_RESTORED.unsaved };
  }
  const command = commandFor(host, ctx);
  if ("refused" in command) return { command: null, words: NOT_RESTORED[command.refused] };
  const { version } = processMemory().stored;
  return { command, words: version && !supportsResume(version) ? NOT_RESTORED.oldHerdr : RESTORED.byCommand };
}
