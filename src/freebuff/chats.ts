// Where Freebuff keeps a project's chats.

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
export const isSaved = (project: string, id: string): boolean => existsSync(messagesFile(project, id));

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
