// What Freebuff's screen says. Its own rows start at column 0 or 1 and the transcript is indented, so anchoring a
// rule to the line's start keeps quoted text out.

export type Screen =
  | "question"
  | "busy"
  | "idle"
  /** The prompt box has no status row above it, as when there is no session or the user has a key of their own. */
  | "prompt"
  | "login"
  /** A takeover, or a message that will not be sent until the user says so. */
  | "confirmation"
  /** Something hides the status row for a while, and a turn may be running behind it. */
  | "covered"
  /** The screen is blank, or says that a request is being retried. Neither is how a turn ends. */
  | "unsettled"
  | "unknown";

const QUESTION = /^╭.*╮ *\n│ +Close ✕ ?│ *$/m;
/** In newer versions the row's left can be empty, and a countdown can follow. */
const BUSY = /^(?: \S.*| {16,}[\dhms ]*)■ Esc(?: +\S*\d[^■]{0,20})? *$/;
const IDLE = /^ \S.*✕ End session *$/;
const RETRYING = /^ retrying\.\.\./m;
const COVERED = /^ connecting\.\.\.|^ *Select a chat to resume *$/m;
const LOGIN = /Press ENTER to login|Waiting for login/;
const TAKEOVER = /Freebuff is already running|took over this account/;
/** The prompt box or the end-of-session box, above which any text is the transcript's. */
const CHAT = /^(?:╭| ❯ )/m;
/** The prompt box, with its cursor or its hint. Text in column 1 just above it would be some other status. */
const BARE_PROMPT = /^(?! [^\s└╰]).*\n╭.*\n(?:│.*\n)*?│ +(?:▍|Enter a coding task|.*▍)/m;

/** The rows of the square box that takes the prompt's place in 0.2, while a message waits to be sent. */
function admissionRows(rows: string[]): string[] {
  const top = rows.findLastIndex((row) => /^[╭┌]/.test(row));
  return rows[top]?.startsWith("╭") ? [] : rows.slice(top + 1).filter((row) => row.startsWith("│"));
}

export function readScreen(text: string): Screen {
  if (QUESTION.test(text)) return "question";
  const rows = text.split("\n");
  // The status row is below the transcript.
  const statusRow = rows.findLast((row) => BUSY.test(row) || IDLE.test(row));
  if (statusRow && !IDLE.test(statusRow)) return "busy";

  const admission = admissionRows(rows);
  // `change model` is only on offer, for a message that is queued behind a turn.
  if (admission.some((row) => /^│ Enter: (?!change)/.test(row))) return "confirmation";
  if (admission.some((row) => row.startsWith("│ Starting your model session"))) return "busy";

  if (statusRow) return "idle";
  if (RETRYING.test(text) || text.trim() === "") return "unsettled";
  if (COVERED.test(text)) return "covered";
  if (CHAT.test(text))
    return BARE_PROMPT.test(text) && !text.includes("Add to the current task") ? "prompt" : "unknown";
  if (LOGIN.test(text)) return "login";
  return TAKEOVER.test(text) ? "confirmation" : "unknown";
}
