// The command that Herdr types to bring an agent back. There is one only if it repeats the whole launch, because an
// agent that comes back without its guard or its sandbox has more freedom than the user gave it.

import type { Refusal } from "./reasons.ts";

/** What must be typed to start a program as it was started. */
export interface Launch {
  variables: Record<string, string>;
  program: string;
  flags: string[];
  /** Where Herdr will type the command, if the operating system tells us. */
  folder?: string;
}

/** Herdr types the command before the shell is ready, and macOS then keeps only the first 1,024 bytes of a line. */
const MAX_BYTES = 1000;
/** Herdr refuses a command with more words. */
const MAX_WORDS = 64;

/** Herdr types a word of these characters without quotes, and puts any other in single quotes, in every shell. */
const BARE_WORD = /^[\w./:@%+=-]+$/;
/**
 * Inside single quotes fish still reads a backslash, csh an exclamation mark, and PowerShell a curly quote. At the
 * start of a bare word zsh expands `=`, fish `%`, and PowerShell `@`. PowerShell drops an empty word.
 */
const MISREAD = /['‘’‚‛\\!\p{Cc}\p{Cs}]|^[=%@][\w./:@%+=-]*$|^$/u;

/** cmd.exe does not remove single quotes, and expands `%NAME%`. */
const isMisreadOnWindows = (word: string): boolean => !BARE_WORD.test(word) || word.includes("%");

/** `session` is the flags that select the conversation, such as `--session ID`. */
export function restoreCommand(launch: Launch, session: readonly string[], platform: string): string[] | Refusal {
  const { program, flags } = launch;
  const variables = Object.entries(launch.variables).map(([name, value]) => `${name}=${value}`);
  if (variables.length > 0 && platform === "win32") return { refused: "needsEnv" };
  const command = [...(variables.length > 0 ? ["env", ...variables] : []), program, ...flags, ...session];

  // `env` would take such a program for an option or a variable.
  if (/^-|=/.test(program) || command.some((word) => MISREAD.test(word))) return { refused: "misread" };
  if (platform === "win32" && command.some(isMisreadOnWindows)) return { refused: "misread" };
  const typed = command.map((word) => (BARE_WORD.test(word) ? word : `'${word}'`)).join(" ");
  return Buffer.byteLength(typed) < MAX_BYTES && command.length <= MAX_WORDS ? command : { refused: "tooLong" };
}
