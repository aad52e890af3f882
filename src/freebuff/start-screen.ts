// The one thing that we read from Freebuff's screen: whether it is waiting before it has a session. The login is in no
// store. A takeover is, but the loader does not hold Freebuff up, so that change can come before we are watching.

import { createTimer } from "../runtime/quiet.ts";

const READ_EVERY_MS = 2000;

export type StartScreen = "login" | "takeover" | "chat";

export function parseStartScreen(text: string): StartScreen | undefined {
  // The prompt box or the end-of-session box. Above them the transcript can quote anything.
  if (/^(?:╭| ❯ )/m.test(text)) return "chat";
  if (/Press ENTER to login|Waiting for login/.test(text)) return "login";
  return text.includes("Freebuff is already running") ? "takeover" : undefined;
}

/**
 * Reads the screen until it shows the chat, or until there is a session. `readScreen` gives undefined when it cannot
 * read. Returns the function that says whether there is a session, which `/logout` ends.
 */
export function watchStartScreen(
  readScreen: () => Promise<string | undefined>,
  onScreen: (screen: StartScreen | undefined) => void,
): (hasSession: boolean) => void {
  const timer = createTimer();
  let hadSession = false;

  async function read(): Promise<void> {
    const text = await readScreen();
    if (hadSession) return;
    const screen = text === undefined ? undefined : parseStartScreen(text);
    if (text !== undefined) onScreen(screen);
    if (screen !== "chat") timer.set(READ_EVERY_MS, read);
  }

  timer.set(READ_EVERY_MS, read);
  return (hasSession) => {
    if (hasSession === hadSession) return;
    hadSession = hasSession;
    if (hasSession) timer.clear();
    else timer.set(READ_EVERY_MS, read);
  };
}
