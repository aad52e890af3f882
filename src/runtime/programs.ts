// Finding and running other programs, on Windows too.

import { type SpawnSyncOptions, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const IS_WINDOWS = process.platform === "win32";

/** On Windows npm installs a program as a `.cmd` shim, beside a script of the bare name that only `sh` can run. */
export function findProgram(name: string, path = process.env.PATH ?? ""): string | undefined {
  const files = IS_WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  const folders = path.split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => files.map((file) => join(folder, file))).find(existsSync);
}

export function runProgram(program: string, args: string[], options: SpawnSyncOptions): SpawnSyncReturns<unknown> {
  if (!IS_WINDOWS || !/\.(cmd|bat)$/i.test(program)) return spawnSync(program, args, options);
  // Only cmd.exe can run a shim, and it would interpret `%` and `&` in the arguments. It expands a variable only
  // once, so we pass each argument in a variable, in quotes.
  const words = Object.fromEntries([program, ...args].map((word, index) => [`HERDR_WORD_${index}`, word]));
  const line = Object.keys(words).map((name) => `"%${name}%"`);
  return spawnSync(line.join(" "), { ...options, shell: true, env: { ...(options.env ?? process.env), ...words } });
}
