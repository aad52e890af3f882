// Herdr answers `ok` to reports that it drops, and forgets everything at a handoff without a word. So the pane is read
// back and repaired, but not for ever: repairs that do not hold mean a rival, and two reporters fighting help nobody.

import { createTimer } from "../quiet.ts";
import type { State } from "../status/reducer.ts";
import type { Labels } from "./labels.ts";
import type { Pane } from "./pane.ts";
import { type Fault, type Shown, shownIn } from "./shown.ts";
import type { Writer } from "./writer.ts";

const AFTER_REPORT_MS = 200;
/** After a repair, and after a read that failed. */
const WATCHFUL_MS = 1000;
const BUSY_MS = 2000;
const IDLE_MS = 10_000;

const MAX_STRIKES = 3;
const FIRST_BACK_OFF_MS = 15_000;
const LONGEST_BACK_OFF_MS = 300_000;
/** A repair has held once the pane has been right for this long. A rival may write only now and then. */
const HELD_MS = 3000;
const HELD_AGAINST_RIVAL_MS = 30_000;

function createStrikes() {
  let count = 0;
  let nextRepairAt = 0;
  let heldAt = 0;
  return {
    count: (): number => count,
    /** Notes a fault, and says whether to repair it. */
    allowRepair(heldMs: number): boolean {
      heldAt = Date.now() + heldMs;
      if (count >= MAX_STRIKES && Date.now() < nextRepairAt) return false;
      count++;
      nextRepairAt = Date.now() + Math.min(FIRST_BACK_OFF_MS * 2 ** (count - MAX_STRIKES), LONGEST_BACK_OFF_MS);
      return true;
    },
    noteRight(): void {
      if (Date.now() >= heldAt) count = 0;
    },
    allowOneMore(): void {
      nextRepairAt = 0;
    },
  };
}

export interface Subject {
  state(): State | undefined;
  faultIn(shown: Shown): Fault | undefined;
  repair(fault: Fault, shown: Shown): void;
  labels?: Labels;
}

export interface ReadBack {
  afterReport(): void;
  /** A new state earns a repair even during a back-off: it may be a question. */
  noteNewState(): void;
  forgive(): void;
  /** The fault that repairs have failed to keep away. */
  gaveUpOn(): Fault | undefined;
  stop(): void;
}

export function createReadBack(pane: Pane, writer: Writer, subject: Subject): ReadBack {
  const timer = createTimer();
  // Counted apart, so that a quarrel over a token never stops the state from being repaired.
  let rowStrikes = createStrikes();
  let labelStrikes = createStrikes();
  let gaveUpOn: Fault | undefined;
  let terminalId: unknown;
  let stopped = false;

  const readIn = (delayMs: number): void => (stopped ? undefined : timer.set(delayMs, read));
  const isOnTrial = (): boolean => rowStrikes.count() > 0 && !gaveUpOn;

  function forgive(): void {
    rowStrikes = createStrikes();
    labelStrikes = createStrikes();
    gaveUpOn = undefined;
  }

  function compare(shown: Shown): void {
    const fault = subject.faultIn(shown);
    if (!fault) rowStrikes.noteRight();
    else if (rowStrikes.allowRepair(fault === "rival" ? HELD_AGAINST_RIVAL_MS : HELD_MS)) subject.repair(fault, shown);
    else gaveUpOn = fault;
    if (rowStrikes.count() === 0) gaveUpOn = undefined;

    if (subject.labels?.areIn(shown) !== false) labelStrikes.noteRight();
    else if (labelStrikes.allowRepair(HELD_MS)) subject.labels?.resend();
  }

  async function read(): Promise<void> {
    const reply = await writer.ask({ method: "pane.get" });
    const shown = shownIn(reply);
    if (shown && !stopped) {
      // A moved pane answers to its old id only until the next handoff.
      pane.id = shown.paneId;
      if (shown.terminalId !== terminalId) forgive();
      terminalId = shown.terminalId;
      if (!writer.isBehind()) compare(shown);
    }
    const usual = (subject.state() ?? "idle") === "idle" ? IDLE_MS : BUSY_MS;
    readIn(reply.outcome === "failed" || isOnTrial() ? WATCHFUL_MS : usual);
  }

  return {
    afterReport: () => readIn(isOnTrial() ? WATCHFUL_MS : AFTER_REPORT_MS),
    noteNewState: () => rowStrikes.allowOneMore(),
    forgive,
    gaveUpOn: () => gaveUpOn,
    stop() {
      stopped = true;
      timer.clear();
    },
  };
}
