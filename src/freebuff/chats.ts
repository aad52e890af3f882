// Finds and lists the chats that Freebuff has saved for a project. Each chat is a folder, named after its id.

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { quietly } from "../runtime/quiet.ts";
import { parseFields, textOf } from "../runtime/unchecked.ts";
import { readSlice } from "./tail.ts";

/** A run state grows to megabytes, and names its project near the start. */
const RUN_STATE_HEAD_BYTES = 64 * 1024;

export interface SavedChat {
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

/** Whether a chat's messages are on disk. If they are not, `--continue` restores nothing. */
export const isSaved = (project: string, id: string): boolean => existsSync(messagesFile(project, id));

/** Every chat in the project's folder, also those of other projects with the same basename. */
export function chatIds(project: string): string[] {
  const folder = chatsFolder(project);
  return existsSync(folder) ? readdirSync(folder).filter(isChatId) : [];
}

/** Whether the chat's run state names this project. False if it names none, or a folder that is gone. */
function belongsTo(project: string, id: string): boolean {
  const isSameFolder = (): boolean => {
    const head = readSlice(join(chatsFolder(project), id, "run-state.json"), 0, RUN_STATE_HEAD_BYTES).toString();
    const literal = head.match(/"projectRoot":\s*("(?:[^"\\]|\\.)+")/)?.[1];
    return literal !== undefined && realpathSync.native(JSON.parse(literal)) === realpathSync.native(project);
  };
  return quietly(isSameFolder) === true;
}

/** The project's own chats that have messages, newest first. The messages can be many megabytes, and are never read. */
export function savedChats(project: string): SavedChat[] {
  const folder = chatsFolder(project);
  const ids = chatIds(project).filter((id) => isSaved(project, id) && belongsTo(project, id));
  const chats = ids.flatMap((id) => {
    const { size, mtimeMs } = statSync(messagesFile(project, id));
    const meta = parseFields(quietly(() => readFileSync(join(folder, id, "chat-meta.json"), "utf8")) ?? "{}");
    const isEmpty = size <= "[]".length || meta.messageCount === 0;
    return isEmpty ? [] : { id, firstPrompt: textOf(meta.firstPrompt), savedAt: mtimeMs };
  });
  return chats.sort((a, b) => b.savedAt - a.savedAt || b.id.localeCompare(a.id));
}
