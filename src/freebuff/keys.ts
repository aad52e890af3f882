// The one thing that we read from Freebuff's keys: whether the user has just stopped a turn.

export type KeyEvent = "key" | "stop-key";

const ESC = "\x1b";
const CTRL_C = "\x03";
/** This follows ESC for the same two keys, in a terminal that uses Kitty's keyboard protocol. */
const KITTY_STOP_KEY = /^\[(27(;[\d:]+)?|99;5(:1)?)u$/;

export function keyEventOf(key: string): KeyEvent {
  const isStop = key === ESC || key === CTRL_C || (key.startsWith(ESC) && KITTY_STOP_KEY.test(key.slice(1)));
  return isStop ? "stop-key" : "key";
}
