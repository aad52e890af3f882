// Which of a launch's flags a restore repeats. Each flag is repeated, or is listed as safe to leave out, or makes us
// refuse the restore. A prompt is always left out.

import type { Refusal } from "./reasons.ts";

/** A program's own flags. Any other belongs to an extension, or to a newer version of the program. */
export interface FlagRules {
  switches: readonly string[];
  /** Flags that take a value, which is repeated as typed. */
  withValue: readonly string[];
  /** Flags whose value may name a file or a folder, and so may have to be made absolute. */
  withPath: readonly string[];
  omittedSwitches: readonly string[];
  omittedWithValue: readonly string[];
}

/** Names of flags that lift a restriction. If the user has since put it back, a restore would lift it again. */
const LOOSENING =
  /yolo|danger|bypass|skip|allow|approv|accept|auto|trust|force|permissive|insecure|ignore|disable|without|privileg|full-?access|un(safe|restrict|sandbox|confine|guard|lock|limit|attend)|-(no|yes|off|all|sudo|root|admin|god|write|writable)(-|$)/i;
/** These names match `LOOSENING`, but add a restriction, so they are safe to repeat. */
const TIGHTENING = /^--(no|disable|disallow)-(writes?|edits?|bash|shell|exec|net|network|web)$/;
const SWITCH_NAME = /^--[a-z][\w-]*$/i;
const ADDRESS_WITH_SECRET = /:\/\/([^/\s]+@|\S*\?)/;

/** The hosts give a flag that they do not know the next word as its value, even if that word is the prompt. */
const isValue = (word: string | undefined): boolean => word !== undefined && !/^[-@]/.test(word);

function refuseUnknown(arg: string, next: string | undefined): Refusal | undefined {
  if (arg.includes("=") || isValue(next)) return { refused: "flagValue" };
  if (!SWITCH_NAME.test(arg)) return { refused: "flagUnknown" };
  return LOOSENING.test(arg) && !TIGHTENING.test(arg) ? { refused: "flagLoosens" } : undefined;
}

/** `locate` gives a path in a form that names the same file from the folder where the command will be typed. */
export function flagsToRepeat(
  args: readonly string[],
  rules: FlagRules,
  locate: (path: string) => string,
): string[] | Refusal {
  const flags: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined && arg !== "--"; arg = rest.shift()) {
    const [name = "", attached] = arg.split(/=(.*)/s);
    if (!arg.startsWith("-") || rules.omittedSwitches.includes(name)) continue;
    if (rules.omittedWithValue.includes(name)) {
      if (attached === undefined) rest.shift();
    } else if (rules.withValue.includes(name) || rules.withPath.includes(name)) {
      const typed = attached ?? rest.shift() ?? "";
      if (ADDRESS_WITH_SECRET.test(typed)) return { refused: "password" };
      const value = typed && rules.withPath.includes(name) ? locate(typed) : typed;
      flags.push(...(attached === undefined ? [name, value] : [`${name}=${value}`]));
    } else {
      const refusal = rules.switches.includes(arg) ? undefined : refuseUnknown(arg, rest[0]);
      if (refusal) return refusal;
      flags.push(arg);
    }
  }
  return flags;
}
