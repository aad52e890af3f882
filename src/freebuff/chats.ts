// Where Freebuff keeps a project's chats, and the command that brings one back after Herdr restarts.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { type Launch, restoreCommand } from "../restore/command.ts";
import { checkConfinement } from "../restore/confinement.ts";
import type { FlagRules } from "../restore/flags.ts";
import { absolutePath, readLaunch } from "../restore/launch.ts";
import type { Refusal } from "../restore/reasons.ts";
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

/** These are all the flags that Freebuff has. A restore names the chat and the folder afresh. */
const FLAGS: FlagRules = {
  switches: [],
  withValue: [],
  withPath: [],
  omittedSwitches: ["--continue"],
  omittedWithValue: ["--cwd"],
};

export function freebuffLaunch(): Launch | Refusal {
  const program = process.env.FREEBUFF_BIN_PATH || "freebuff";
  return readLaunch(program, FLAGS, ["FREEBUFF_BIN_PATH", "FREEBUFF_CONFIG_DIR"], checkConfinement());
}

export function resumeCommand(launch: Launch | Refusal, chatId: string | undefined): string[] | Refusal {
  const project = process.cwd();
  if ("refused" in launch) return launch;
  if (!chatId || !isSaved(project, chatId)) return { refused: "unsaved" };
  // `--cwd` and the project picker both leave the shell's folder behind.
  const folder = project === launch.folder ? [] : ["--cwd", absolutePath(project)];
  return restoreCommand(launch, ["--continue", chatId, ...folder], process.platform);
}
