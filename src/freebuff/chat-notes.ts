// The hook notes which chat its Freebuff has open, for the plugin's panes. Freebuff's log cannot tell them everything:
// `/new` writes no line to it.

import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { logFolder, makeFolder } from "../log/files.ts";
import { pidExists } from "../runtime/pids.ts";
import { onExit, quietly } from "../runtime/quiet.ts";
import { parseFields, textOf } from "../runtime/unchecked.ts";
import type { Stores } from "./stores.ts";

/** At the time `at`, this process had this chat open, or had none. */
export interface ChatNote {
  pid: number;
  at: number;
  chatId?: string;
}

/** It has one file for each Freebuff, named after its pid. */
export const notesFolder = (): string => join(dirname(logFolder(process.env)), "open-chats");

/**
 * Whether it was `/new` that has just emptied the chat. The end of a session empties it too, but then Freebuff keeps the
 * chat's id and saves the next turn there. That resets the whole store at once, while `/new` begins with the messages.
 */
const isNewCommand = ({ chat }: Stores): boolean => Boolean(chat?.inputValue || chat?.runState);

/** `chatId` is undefined when the chat has been emptied. */
type NoteChat = (chatId: string | undefined, stores: Stores) => void;

/** Returns the function that notes the next chat. If a note cannot be written, the panes go by Freebuff's log. */
export function keepChatNote(firstChatId: string | undefined): NoteChat {
  const path = join(notesFolder(), `${process.pid}`);
  function write(chatId: string | undefined): void {
    // A pane may read the note at any moment, so it is replaced in one step.
    writeFileSync(`${path}.tmp`, JSON.stringify({ pid: process.pid, at: Date.now(), chatId }));
    renameSync(`${path}.tmp`, path);
  }
  quietly(() => {
    makeFolder(notesFolder());
    write(firstChatId);
    // A Freebuff that was killed has left its note behind.
    const stale = readdirSync(notesFolder()).filter((name) => !pidExists(Number.parseInt(name, 10)));
    for (const name of stale) rmSync(join(notesFolder(), name), { force: true });
  });
  onExit(() => rmSync(path, { force: true }));
  return (chatId, stores) => {
    if (chatId || isNewCommand(stores)) quietly(() => write(chatId));
  };
}

export function readChatNotes(): ChatNote[] {
  const folder = notesFolder();
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const { pid, at, chatId } = parseFields(quietly(() => readFileSync(join(folder, name), "utf8")) ?? "");
    return typeof pid === "number" && typeof at === "number" ? { pid, at, chatId: textOf(chatId) } : [];
  });
}
