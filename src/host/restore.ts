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
 * The hosts' own flags, and whether a restore repeats them. A flag is omitted if it picks the session, is saved in the
 * session, is cosmetic, or is a key. Atomic gives the process that runs its extensions all the flags of the launch, and
 * adds `--mode` and a bootstrap file, so those two are omitted too.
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

/**
 * The flags that set Kimchi's first permission mode. The user may have changed it since, so we repeat the current mode
 * instead.
 */
const MODE_SWITCHES = words("--plan --auto --yolo --dangerously-skip-permissions");
/** Kimchi's modes, strictest first. */
const MODES = ["plan", "default", "auto", "yolo"] as const;
export const MODE_CHANNEL = "permissions:mode_changed";

/**
 * Kimchi's current permission mode. It saves a change only at the next prompt, so the session file can have an older
 * and looser one. If the mode cannot be read, the restore gets the strictest.
 */
function liveMode(variable: string, { sessionManager }: HostContext): string {
  const told = process.env[`${variable}_${sessionManager.getSessionId()}`];
  return MODES.find((mode) => mode === told) ?? MODES[0];
}

/**
 * The folder variables that a restore must repeat. One that names the usual folder changes nothing and is left out,
 * except on a host where any such variable also switches off a second folder.
 */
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

function isSessionSaved({ sessionManager: session }: HostContext): boolean {
  const file = session.getSessionFile?.();
  if (file) return existsSync(file);
  // A host saves a session at its first reply, so with no file to check we search for that reply.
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
  if (!isSessionSaved(ctx)) return { refused: "unsaved" };
  const { modeVariable } = host;
  const variables = { ...launch.variables, ...(modeVariable && { [modeVariable]: liveMode(modeVariable, ctx) }) };
  const file = host.resumesBy === "path" && ctx.sessionManager.getSessionFile?.();
  const session = file ? absolutePath(file) : ctx.sessionManager.getSessionId();
  return restoreCommand({ ...launch, variables }, [...storeFlags(ctx), "--session", session], process.platform);
}

export interface Restore {
  /**
   * The command for Herdr to keep. Null removes any command. Undefined leaves it to Herdr or to Atomic's built-in
   * reporter.
   */
  command?: string[] | null;
  words: RestoreWords;
}

export function restoreOf(host: Host, ctx: HostContext): Restore {
  if (processMemory().builtInHasPane) return { words: RESTORED.byBuiltIn };
  if (host.name === "pi" && isHerdrPiSource(host.identity) && isPlainLaunch(host)) {
    return { words: isSessionSaved(ctx) ? RESTORED.byHerdr : NOT_RESTORED.unsaved };
  }
  const command = commandFor(host, ctx);
  if ("refused" in command) return { command: null, words: NOT_RESTORED[command.refused] };
  const { version } = processMemory().stored;
  return { command, words: version && !supportsResume(version) ? NOT_RESTORED.oldHerdr : RESTORED.byCommand };
}
