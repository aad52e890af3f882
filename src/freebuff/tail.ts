// Follows a file as it grows. File watchers give changes at once, and a regular poll catches those that they miss.

import { closeSync, type FSWatcher, openSync, readSync, statSync, watch } from "node:fs";
import { dirname } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { createTimer, quietly } from "../runtime/quiet.ts";

/** A longer line is skipped. Real ones reach about 80 KB. */
export const MAX_LINE_LENGTH = 1024 * 1024;
/** We read this much at a time, so that a long log does not block Freebuff's event loop. */
const SLICE_BYTES = 512 * 1024;

export interface Watch {
  /** Catches what the watcher cannot: a path that has appeared or been replaced, or a watcher that was refused. */
  poll(): void;
  close(): void;
}

/** Calls `onChange` when a file or a folder changes. The path need not exist. Watching starts at the first `poll`. */
export function watchPath(path: string, onChange: () => void): Watch {
  let watcher: FSWatcher | undefined;
  let watched: string | undefined;
  let changedAt: number | undefined;

  return {
    poll() {
      const stats = statSync(path, { throwIfNoEntry: false });
      const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
      if (identity !== watched) {
        watcher?.close();
        watched = identity;
        const open = (): FSWatcher => watch(path, { persistent: false }, () => quietly(onChange)).on("error", () => {});
        watcher = stats && quietly(open);
      }
      if (stats?.mtimeMs === changedAt) return;
      changedAt = stats?.mtimeMs;
      onChange();
    },
    close: () => watcher?.close(),
  };
}

export function readSlice(file: string, position: number, length: number): Buffer {
  const slice = Buffer.allocUnsafe(length);
  const fd = openSync(file, "r");
  try {
    return slice.subarray(0, readSync(fd, slice, 0, length, position));
  } finally {
    closeSync(fd);
  }
}

/**
 * Gives a file's whole lines, from its start or its present end. The file may be missing, truncated or replaced. Nothing
 * is read while `isPaused`, and of what has been written meanwhile, only the last slice is read afterwards.
 */
export function tailFile(
  file: string,
  from: "start" | "end",
  onLine: (line: string) => void,
  isPaused = (): boolean => false,
): Watch {
  const nextSlice = createTimer();
  // On macOS a folder's watcher misses appends to an open file, so we use it only to see the file appear.
  const log = watchPath(file, read);
  const folder = watchPath(dirname(file), log.poll);
  const initial = statSync(file, { throwIfNoEntry: false });
  let inode = initial?.ino;
  let position = from === "end" ? (initial?.size ?? 0) : 0;
  // A read can end inside a character, or inside a line.
  const decoder = new StringDecoder();
  let unfinished = "";
  let closed = false;
  let hasPaused = false;

  function read(): void {
    if (isPaused()) {
      hasPaused = true;
      return;
    }
    const { ino, size = 0 } = statSync(file, { throwIfNoEntry: false }) ?? {};
    if (ino !== inode || size < position) {
      inode = ino;
      position = 0;
      decoder.end();
      unfinished = "";
    }
    // The skip can cut the first line. The caller cannot parse such a line, and ignores it.
    if (hasPaused) position = Math.max(position, size - SLICE_BYTES);
    hasPaused = false;
    if (closed || size === position) return;
    const slice = readSlice(file, position, Math.min(SLICE_BYTES, size - position));
    position += slice.length;
    if (position < size) nextSlice.set(0, read);
    const lines = (unfinished + decoder.write(slice)).split("\n");
    // One character over the limit is enough to have the line skipped when it ends.
    unfinished = lines.pop()?.slice(0, MAX_LINE_LENGTH + 1) ?? "";
    for (const line of lines) {
      if (line && line.length <= MAX_LINE_LENGTH && !closed) onLine(line);
    }
  }

  return {
    poll() {
      folder.poll();
      if (!closed) log.poll();
      read();
    },
    close() {
      closed = true;
      folder.close();
      log.close();
    },
  };
}
