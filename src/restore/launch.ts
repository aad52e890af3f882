// How this process was started, as far as a restore has to repeat it.

import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import { findProgram } from "../runtime/programs.ts";
import type { Launch } from "./command.ts";
import type { Shell } from "./confinement.ts";
import { type FlagRules, flagsToRepeat } from "./flags.ts";
import type { Refusal } from "./reasons.ts";

/** Windows takes forward slashes too, and a word without a backslash needs no quotes. */
export const absolutePath = (path: string): string => resolve(path).replaceAll(sep, "/");

/** npx, bunx, pnpm and yarn set this variable, and put the program on a PATH that a new shell does not have. */
function isOnPath(program: string, shell: Shell): boolean {
  if (process.env.npm_config_user_agent) return false;
  return program.includes(sep) || Boolean(findProgram(program) ?? findProgram(program, shell.path));
}

/** `pathVariables` names the variables to repeat if they are set. Call this before the host changes its folder. */
export function readLaunch(
  program: string,
  rules: FlagRules,
  pathVariables: readonly string[],
  shell: Shell | Refusal,
): Launch | Refusal {
  if ("refused" in shell) return shell;
  if (!isOnPath(program, shell)) return { refused: "notOnPath" };

  // Herdr types the command in the folder of the pane's shell, and the agent may have been started in another, so a
  // path is then made absolute. A value that names no file, such as a package or a system prompt, stays as typed.
  const locate = (path: string): string =>
    shell.folder !== process.cwd() && existsSync(path) ? absolutePath(path) : path;
  const flags = flagsToRepeat(process.argv.slice(2), rules, locate);
  if ("refused" in flags) return flags;
  const variables = pathVariables.flatMap((name) => (process.env[name] ? [[name, locate(process.env[name])]] : []));
  return {
    variables: Object.fromEntries(variables),
    program: program.includes(sep) ? locate(program) : program,
    flags,
    folder: shell.folder,
  };
}
