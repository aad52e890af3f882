// The command that brings this conversation back after Herdr restarts. A restore must never loosen an agent, so the
// flags that shape or restrict it are replayed. Nothing else of the command line is, since it can hold a key or a prompt.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fieldsOf, textOf } from "../runtime/unchecked.ts";
import type { HostContext } from "./api.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Kimchi's `--plan`, `--auto` and `--yolo` are absent, because it restores the mode that the user last chose. */
const REPLAYED = {
  switches: words(`--no-tools -nt --no-builtin-tools -nbt --no-extensions -ne --no-mcp --no-skills -ns
    --no-prompt-templates -np --no-themes --no-context-files -nc --approve -a --no-approve -na --offline`),
  withValue: words(`--tools -t --exclude-tools -xt --extension -e --skill --prompt-template --theme --models
    --system-prompt --append-system-prompt --allow-tool --deny-tool --permissions-config --mcp-config`),
};
/** The value of one of these is skipped, so that it is never taken for a flag. */
const OTHERS_WITH_VALUE = words(`--api-key --provider --model --thinking --mode --name -n --session --session-id
  --session-dir --session-store --session-prefix --fork`);
const URL_WITH_CREDENTIALS = /:\/\/[^/\s]+@/;

/** The flags to replay, or nothing if one of them cannot be. */
export function flagsToReplay(args: readonly string[]): string[] | undefined {
  const flags: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined && arg !== "--"; arg = rest.shift()) {
    const [name = ""] = arg.split("=");
    if (REPLAYED.withValue.includes(arg)) flags.push(arg, rest.shift() ?? "");
    else if (REPLAYED.switches.includes(name) || REPLAYED.withValue.includes(name)) flags.push(arg);
    else if (OTHERS_WITH_VALUE.includes(arg)) rest.shift();
  }
  return flags.some((flag) => flag === "" || URL_WITH_CREDENTIALS.test(flag)) ? undefined : flags;
}

function isSaved({ sessionManager: session }: HostContext): boolean {
  const file = session.getSessionFile?.();
  if (file) return existsSync(file);
  // Without a file to look for, we go by the first reply, which is when hosts save.
  const hasReply = session.getEntries().some((entry) => entry.type === "message" && entry.message.role === "assistant");
  return session.isPersisted?.() !== false && hasReply;
}

/** The flags that say where the session is kept. Atomic 0.10 keeps it in SQLite. */
function storeFlags({ sessionManager: session }: HostContext): string[] {
  const { adapter, location, prefix } = fieldsOf(session.getSessionStore?.().descriptor);
  if (adapter === "node-sqlite") {
    return ["--session-store", resolve(`${location}`), ...(textOf(prefix) ? ["--session-prefix", `${prefix}`] : [])];
  }
  const isElsewhere = adapter === undefined ? session.usesDefaultSessionDir?.() === false : adapter === "jsonl";
  return isElsewhere ? ["--session-dir", resolve(session.getSessionDir())] : [];
}

export function resumeCommand(program: string, args: readonly string[], ctx: HostContext): string[] | undefined {
  const flags = flagsToReplay(args);
  // A host exits with an error when it is told to resume a session that was never saved.
  if (!flags || !isSaved(ctx)) return undefined;
  return [program, ...flags, ...storeFlags(ctx), "--session", ctx.sessionManager.getSessionId()];
}
