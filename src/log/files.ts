// The log's files. A process writes numbered files of JSON lines, and every file can be read without the others.

import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** These three limits allow at most 1 MB for a process, and 30 MB in all. */
const FILE_BYTES = 250_000;
const FILES_PER_PROCESS = 4;
const MAX_FILES = 120;
/** How often we check that our file is still there, or try again after a failed write. */
const FILE_CHECK_MS = 1000;
const FILE_NAME = /^(\w+)\.(\d+)\.jsonl$/;

export function logFolder(env: NodeJS.ProcessEnv, platform: string = process.platform): string {
  const named = [env.XDG_STATE_HOME, platform === "win32" && env.LOCALAPPDATA].find((dir) => dir && isAbsolute(dir));
  return join(named || join(homedir(), ".local", "state"), "herdr-atomic-reporter", "log");
}

export function makeFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.chmodSync(folder, 0o700);
}

/** The files of every process, sorted by their last write, oldest first. */
export function listFiles(folder: string): { path: string; processId: string; number: number }[] {
  const files = fs.readdirSync(folder).flatMap((name) => {
    const [, processId, number] = name.match(FILE_NAME) ?? [];
    const path = join(folder, name);
    const stats = processId && fs.statSync(path, { throwIfNoEntry: false });
    return stats ? { path, processId, number: Number(number), writtenAt: stats.mtimeMs } : [];
  });
  return files.sort((a, b) => a.writtenAt - b.writtenAt || a.number - b.number);
}

export interface LogFile {
  folder: string;
  processId: string;
  /** Writes synchronously, so that the line survives `kill -9`. A line that cannot be written is dropped. */
  append(line: string, firstLines: () => string): void;
  close(): void;
}

/** No file is made until there is a line. `firstLines` gives what each new file begins with. */
export function createLogFile(folder: string): LogFile {
  const processId = randomBytes(6).toString("hex");
  const pathOf = (number: number): string => join(folder, `${processId}.${number}.jsonl`);
  let descriptor: number | undefined;
  let [fileCount, size, checkAt] = [0, 0, 0];

  function close(): void {
    const open = descriptor;
    descriptor = undefined;
    try {
      if (open !== undefined) fs.closeSync(open);
    } catch {
      // A network disk reports a failed write here, and the descriptor is closed all the same.
    }
  }

  function write(to: number, text: string): void {
    if (fs.writeSync(to, text) < text.length) throw new Error("The disk is full.");
    size += text.length;
  }

  /** `scripts/setup remove` deletes the folder. A running agent must not bring it back, so it is not made here. */
  function startFile(text: string): void {
    close();
    descriptor = fs.openSync(pathOf(fileCount), "w", 0o600);
    size = 0;
    write(descriptor, text);
    fs.rmSync(pathOf(fileCount++ - FILES_PER_PROCESS), { force: true });
    // This can delete the file of a live process. That process detects it in `append`, and starts another file.
    for (const { path } of listFiles(folder).slice(0, -MAX_FILES)) fs.rmSync(path, { force: true });
  }

  function append(line: string, firstLines: () => string): void {
    const isCheckDue = performance.now() >= checkAt;
    if (descriptor === undefined && !isCheckDue) return;
    if (isCheckDue) checkAt = performance.now() + FILE_CHECK_MS;
    try {
      const isFull = size + line.length > FILE_BYTES;
      if (descriptor === undefined || isFull || (isCheckDue && fs.fstatSync(descriptor).nlink === 0)) {
        startFile(firstLines() + line);
      } else write(descriptor, line);
    } catch {
      // An error thrown from here would stop the status from being sent, and a broken log has nowhere to record it.
      close();
    }
  }

  return { folder, processId, append, close };
}
