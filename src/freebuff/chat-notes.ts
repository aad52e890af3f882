// Each Freebuff that runs our hook keeps a small file, a note, that names the chat it has open. The plugin's panes read
// the notes so as not to resume a chat that is in use. Freebuff's log is not enough: `/new` writes no line to it.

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

/** The folder has one note for each Freebuff, named after its pid. */
export const notesFolder = (): string => join(dirname(logFolder(process.env)), "open-chats");

/**
 * Whether `/new` is what has just emptied the chat. The end of a session empties it too, but Freebuff then keeps the
 * chat's id and saves the next turn there. A session's end resets the whole store at once, while `/new` clears the
 * messages first, so the input or the run state is still there.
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
