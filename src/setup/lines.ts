// What scripts/setup prints.

/** One line of output. A fault makes the command fail, and its text names the file and the fix. */
export interface Line {
  level: "ok" | "advice" | "fault" | "next";
  text: string;
}

export const ok = (text: string): Line => ({ level: "ok", text });
export const advice = (text: string): Line => ({ level: "advice", text });
export const fault = (text: string): Line => ({ level: "fault", text });

/** An error in one agent's folder is that agent's fault line, and does not stop the others. */
export function linesOf(title: string, work: () => Line[]): Line[] {
  try {
    return work().map(({ level, text }) => ({ level, text: `${title}: ${text}` }));
  } catch (error) {
    return [fault(`${title}: ${error instanceof Error ? error.message : error}`)];
  }
}

/** A file's name can hold an escape sequence, which the terminal would obey, so such characters are spelt out. */
export function formatLine({ level, text }: Line): string {
  const spellOut = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return level.padEnd(7) + text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, spellOut);
}
