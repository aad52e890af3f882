// Where Freebuff keeps a project's chats, and the command that brings one back after Herdr restarts.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { quietly } from "../runtime/quiet.ts";
import { parseFields, textOf } from "../runtime/unchecked.ts";

export interface Chat {
  id: string;
  firstPrompt?: string;
  savedAt: number;
}

export const configFolder = (): string => process.env.FREEBUFF_CONFIG_DIR || join(homedir(), ".config", "manicode");

/** Projects with one basename share this folder. */
export const chatsFolder = (project: string): string => join(configFolder(), "projects", basename(project), "chats");

/** An id is a folder's name and a command's argument, so it may be neither a path nor an option. */
export const isChatId = (id: unknown): id is string => typeof id === "string" && /^\w[\w.-]*$/.test(id);

/** A chat's id is the time at which it began. */
export const chatIdAt = (time: number): string => new Date(time).toISOString().replaceAll(":", "-");

const messagesFile = (project: string, id: string): string => join(chatsFolder(project), id, "chat-messages.json");

/** `--continue` restores nothing for a chat that is not. */
const isSaved = (project: string, id: string): boolean => existsSync(messagesFile(project, id));

/** Those with messages, newest first. The messages themselves can be many megabytes, and are never read. */
export function savedChats(project: string): Chat[] {
  const folder = chatsFolder(project);
  const ids = existsSync(folder) ? readdirSync(folder).filter((id) => isChatId(id) && isSaved(project, id)) : [];
  const chats = ids.flatMap((id) => {
    const { size, mtimeMs } = statSync(messagesFile(project, id));
    const meta = parseFields(quietly(() => readFileSync(join(folder, id, "chat-meta.json"), "utf8")) ?? "{}");
    const isEmpty = size <= "[]".length || meta.messageCount === 0;
    return isEmpty ? [] : { id, firstPrompt: textOf(meta.firstPrompt), savedAt: mtimeMs };
  });
  return chats.sort((a, b) => b.savedAt - a.savedAt || b.id.localeCompare(a.id));
}

/** A restore runs in a new shell, which lacks the variables of this one, and it must begin with a bare command name. */
function launcherFor(env: NodeJS.ProcessEnv): string[] | undefined {
  const program = env.FREEBUFF_BIN_PATH || "freebuff";
  const variables = ["FREEBUFF_BIN_PATH", "FREEBUFF_CONFIG_DIR"].flatMap((name) =>
    env[name] ? `${name}=${env[name]}` : [],
  );
  // `env` would take such a program for an option or a variable, and Windows has no `env`.
  if (/^-|=/.test(program) || (variables.length > 0 && process.platform === "win32")) return undefined;
  return variables.length > 0 ? ["env", ...variables, program] : [program];
}

/** Herdr types the command in `shellDirectory`, which is undefined if we cannot know it. */
export function resumeCommand(chatId: string | undefined, shellDirectory: string | undefined): string[] | undefined {
  const project = process.cwd();
  const launcher = launcherFor(process.env);
  if (!chatId || !launcher || !isSaved(project, chatId)) return undefined;
  return [...launcher, "--continue", chatId, ...(project === shellDirectory ? [] : ["--cwd", project])];
}
