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
