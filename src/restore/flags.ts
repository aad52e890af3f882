// Which of a launch's flags a restore repeats. A flag is repeated, or is listed as safe to leave out, or rules the
// restore out. A prompt is always left out.

import type { Refusal } from "./reasons.ts";

/** A program's own flags. Any other belongs to an extension, or to a newer version of the program. */
export interface FlagRules {
  switches: readonly string[];
  /** Their values are repeated as typed. */
  withValue: readonly string[];
  /** Their values are repeated too, and may name a file or a folder. */
  withPath: readonly string[];
  omittedSwitches: readonly string[];
  omittedWithValue: readonly string[];
}

/** The user may have switched such a thing off since the launch, and a restore would switch it on again. */
const LOOSENING =
  /yolo|danger|bypass|skip|allow|approv|accept|auto|trust|force|permissive|insecure|ignore|disable|without|privileg|full-?access|un(safe|restrict|sandbox|confine|guard|lock|limit|attend)|-(no|yes|off|all|sudo|root|admin|god|write|writable)(-|$)/i;
/** These match the pattern above, but take something from the agent. */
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
