// What scripts/setup prints.

/** One line of output. A fault makes the command fail, and its text names the file and the fix. */
export interface Line {
  level: "ok" | "advice" | "fault" | "next";
  text: string;
}

export const ok = (text: string): Line => ({ level: "ok", text });
export const advice = (text: string): Line => ({ level: "advice", text });
export const fault = (text: string): Line => ({ level: "fault", text });

/** Puts `title` before each line. If `work` throws, the error becomes a fault line, and the other agents still run. */
export function linesOf(title: string, work: () => Line[]): Line[] {
  try {
    return work().map(({ level, text }) => ({ level, text: `${title}: ${text}` }));
  } catch (error) {
    return [fault(`${title}: ${error instanceof Error ? error.message : error}`)];
  }
}

/** A file's name can contain an escape sequence, which the terminal would obey, so we print those as `\uXXXX`. */
export function formatLine({ level, text }: Line): string {
  const spellOut = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return level.padEnd(7) + text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, spellOut);
}
