// What Freebuff's screen says. Its own rows start at column 0 or 1 and the transcript is indented, so anchoring a
// rule to the line's start keeps quoted text out.

export type Screen =
  | "question"
  | "busy"
  | "idle"
  /** A login, a takeover or a confirmation. */
  | "waiting"
  /** Something hides the status row, and a turn may be running behind it. */
  | "covered"
  | "unknown";

const QUESTION = /^╭.*╮ *\n│ +Close ✕ │ *$/m;
/** In newer versions the row's left can be empty, and a countdown can follow. */
const BUSY = /^(?: \S.*| {16,}[\dhms ]*)■ Esc(?: +\S*\d[^■]{0,20})? *$/;
const IDLE = /^ \S.*✕ End session *$/;
const COVERED = /^ (?:retrying|connecting)\.\.\.|^ *Select a chat to resume *$/m;
const FULL_SCREEN_WAIT = /Press ENTER to login|Waiting for login|Freebuff is already running|took over this account/;
/** The prompt box or the end-of-session box, above which any text is the transcript's. */
const CHAT = /^(?:╭| ❯ )/m;
const CONFIRMATION = "Enter: confirm and send";

export function readScreen(text: string): Screen {
  if (QUESTION.test(text)) return "question";
  // The status row is below the transcript.
  const statusRow = text.split("\n").findLast((row) => BUSY.test(row) || IDLE.test(row));
  if (statusRow) return IDLE.test(statusRow) ? "idle" : "busy";
  if (COVERED.test(text)) return "covered";
  return text.includes(CONFIRMATION) || (FULL_SCREEN_WAIT.test(text) && !CHAT.test(text)) ? "waiting" : "unknown";
}
