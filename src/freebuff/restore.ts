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

/** These are all of Freebuff's flags. Neither is copied, because `resumeCommand` names the present chat and folder. */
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

/**
 * The chat that `--continue` names. Freebuff loads it only after the login, and until then logs to a new chat that is
 * never saved, so the log cannot tell us.
 */
export function chatIdInArguments(): string | undefined {
  const { values } = parseArgs({ strict: false, options: { continue: { type: "string" } } });
  return isChatId(values.continue) ? values.continue : undefined;
}

function resumeCommand(launch: Launch | Refusal, chatId: string | undefined): string[] | Refusal {
  const project = process.cwd();
  if ("refused" in launch) return launch;
  if (!chatId || !isSaved(project, chatId)) return { refused: "unsaved" };
  // After `--cwd` or the project picker, the project is not the folder that Freebuff was started in.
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
