// The command that brings this chat back after Herdr restarts.

import { isSaved } from "./chats.ts";

/** A restore runs in a new shell, which lacks the variables of this one, and it must begin with a bare command name. */
function launcherFor(env: NodeJS.ProcessEnv): string[] | undefined {
  const program = env.FREEBUFF_BIN_PATH || "freebuff";
  const variables = ["FREEBUFF_BIN_PATH", "FREEBUFF_CONFIG_DIR"].flatMap((name) =>
    env[name] ? `${name}=${env[name]}` : [],
  );
  // `env` would take such a program for an option or a variable.
  if (/^-|=/.test(program)) return undefined;
  return variables.length > 0 ? ["env", ...variables, program] : [program];
}

/** Herdr types the command in `shellDirectory`, which is undefined if we cannot know it. */
export function resumeCommand(chatId: string | undefined, shellDirectory: string | undefined): string[] | undefined {
  const project = process.cwd();
  const launcher = launcherFor(process.env);
  if (!chatId || !launcher || !isSaved(project, chatId)) return undefined;
  return [...launcher, "--continue", chatId, ...(project === shellDirectory ? [] : ["--cwd", project])];
}
