// Reads Freebuff's screen to see whether it is waiting for the user before it has a session: at the login, or at the
// offer to take over from another Freebuff. No store shows the login. A store does show the takeover, but our loader
// does not delay Freebuff's start, so that change can come before we are watching.

import { createTimer } from "../runtime/quiet.ts";

const READ_EVERY_MS = 2000;

export type StartScreen = "login" | "takeover" | "chat";

export function parseStartScreen(text: string): StartScreen | undefined {
  // The chat shows its prompt box or its end-of-session box. Test this first, as the transcript can quote any text.
  if (/^(?:╭| ❯ )/m.test(text)) return "chat";
  if (/Press ENTER to login|Waiting for login/.test(text)) return "login";
  return text.includes("Freebuff is already running") ? "takeover" : undefined;
}

/**
 * Reads the screen until it shows the chat, or until there is a session. `readScreen` gives undefined when it cannot
 * read. Call the returned function with whether there is a session: after `/logout` the reading starts again.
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
