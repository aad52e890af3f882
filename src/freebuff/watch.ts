import { type FSWatcher, statSync, watch } from "node:fs";
import { quietly } from "../quiet.ts";

export interface Watch {
  /** Catches what the watcher cannot: a path that has appeared or been replaced, or a watcher that was refused. */
  poll(): void;
  close(): void;
}

/** Calls `onChange` when a file or a folder changes. It need not exist. Nothing happens until the first `poll`. */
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
