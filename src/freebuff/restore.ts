// The command that brings Freebuff's chat back after Herdr restarts.

import { parseArgs } from "node:util";
import { logNote } from "../log/log.ts";
import { type Launch, restoreCommand } from "../restore/command.ts";
import { checkConfinement } from "../restore/confinement.ts";
import type { FlagRules } from "../restore/flags.ts";
import { absolutePath, readLaunch } from "../restore/launch.ts";
import { NOT_RESTORED, RESTORED, type Refusal } from "../restore/reasons.ts";
import { quietly } from "../runtime/quiet.ts";
import { isChatId, isSaved } from "./chats.ts";
import type { FreebuffOutput } from "./output.ts";

/** These are all the flags that Freebuff has. A restore names the chat and the folder afresh. */
const FLAGS: FlagRules = {
  switches: [],
  withValue: [],
  withPath: [],
  omittedSwitches: ["--continue"],
  omittedWithValue: ["--cwd"],
};

function freebuffLaunch(): Launch | Refusal {
  const program = process.env.FREEBUFF_BIN_PATH || "freebuff";
  return readLaunch(program, FLAGS, ["FREEBUFF_BIN_PATH", "FREEBUFF_CONFIG_DIR"], checkConfinement());
}

/** Freebuff loads this chat only after the login. Until then its log is that of a new chat, which is never saved. */
export function chatIdInArguments(): string | undefined {
  const { values } = parseArgs({ strict: false, options: { continue: { type: "string" } } });
  return isChatId(values.continue) ? values.continue : undefined;
}

function resumeCommand(launch: Launch | Refusal, chatId: string | undefined): string[] | Refusal {
  const project = process.cwd();
  if ("refused" in launch) return launch;
  if (!chatId || !isSaved(project, chatId)) return { refused: "unsaved" };
  // `--cwd` and the project picker both leave the shell's folder behind.
  const folder = project === launch.folder ? [] : ["--cwd", absolutePath(project)];
  return restoreCommand(launch, ["--continue", chatId, ...folder], process.platform);
}

/** Returns the function that gives Herdr the command for a chat, or withdraws the last one. */
export function offerRestores({ setResume }: FreebuffOutput): (chatId: string | undefined) => void {
  const launch = setResume && quietly(freebuffLaunch);
  return (chatId) => {
    if (!launch) return;
    const command = resumeCommand(launch, chatId);
    setResume("refused" in command ? undefined : command);
    logNote(`the agent ${"refused" in command ? NOT_RESTORED[command.refused] : RESTORED.byCommand}`, "restore");
  };
}
