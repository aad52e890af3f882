// Sends one prompt: checks that the pane can take it, types it, and polls Herdr until the run ends.

import { setTimeout as sleep } from "node:timers/promises";
import { alertDelayMs } from "../herdr/config.ts";
import { giveFocus, paste, pressEnter, readForeground, readOutput, readRow, readScreen } from "./herdr.ts";
import {
  type AgentRow,
  EXIT,
  faultInPrompt,
  hasLeft,
  isCommand,
  notSent,
  obstacleIn,
  type Reader,
  type Result,
  readerOf,
  resultOfRun,
} from "./rules.ts";

export interface Submission {
  /** A pane's id, or an agent's name. */
  target: string;
  prompt: string;
  timeoutMs: number;
  allowsCommand: boolean;
  allowsUnseen: boolean;
}

const ROW_POLL_MS = 200;
/** If no run has begun after this long, we assume that the prompt starts none, as most commands do not. */
const START_TIMEOUT_MS = 10_000;
/** In a live handoff Herdr stops answering for a moment, and then has no row until the reporter sends it again. */
const HANDOFF_TIMEOUT_MS = 15_000;
const ECHO_POLL_MS = 25;
const ECHO_TIMEOUT_MS = 2000;
/** Covers the reporter's short delay before idle, and the time that its label takes to reach Herdr. */
const LABEL_MARGIN_MS = 750;
/** Freebuff turns a paste of over 2,000 UTF-16 units into an attachment, so we paste smaller pieces. */
const FREEBUFF_PASTE = /.{1,1000}/gsu;

const noResult = (message: string): Result => ({ status: EXIT.noResult, message });

export async function ask(submission: Submission): Promise<Result> {
  const deadline = performance.now() + submission.timeoutMs;
  const fault = faultInPrompt(submission.prompt);
  if (fault) return notSent(fault);
  const row = await readRow(submission.target);
  if (!row) return notSent(`Herdr has no agent at ${JSON.stringify(submission.target)}.`);
  if (isCommand(submission.prompt, row.agent) && !submission.allowsCommand) {
    return notSent("The agent would take this prompt as a command. Pass --command if you mean that.");
  }
  const reader = readerOf(await readForeground(row.paneId), row.agent);
  const obstacle = obstacleIn(row, reader, submission.allowsUnseen);
  if (obstacle) return notSent(obstacle);

  await submit(submission, row);
  const result = await waitForResult(row, reader, deadline);
  return result.status === EXIT.noResult ? result : { ...result, output: await readOutput(row.paneId) };
}

/** Types the prompt and presses Enter. A question can open meanwhile, so the pane is checked again between writes. */
async function submit({ prompt, allowsUnseen }: Submission, { paneId, agent }: AgentRow): Promise<void> {
  async function checkAgain(): Promise<void> {
    const [row, processes] = await Promise.all([readRow(paneId), readForeground(paneId)]);
    const obstacle = row
      ? obstacleIn(row, readerOf(processes, agent), allowsUnseen)
      : "Herdr no longer shows the agent.";
    if (obstacle) throw new Error(`${obstacle} Enter was not pressed, but the prompt may be left in the pane.`);
  }

  // Enter after a backslash makes a new line, and after `@name` picks a file. A space, which agents trim, avoids both.
  const text = /(\\|@\S*)$/.test(prompt) ? `${prompt} ` : prompt;
  if (agent === "freebuff") {
    // Freebuff ignores keys once its pane has lost the focus, and drops input until it has drawn the previous input.
    await giveFocus(paneId);
    for (const piece of text.match(FREEBUFF_PASTE) ?? []) {
      const screen = await readScreen(paneId);
      await checkAgain();
      await paste(paneId, piece);
      await waitForEcho(paneId, screen);
    }
  } else {
    await paste(paneId, text);
  }
  await checkAgain();
  await pressEnter(paneId);
}

async function waitForEcho(paneId: string, screenBefore: string): Promise<void> {
  const deadline = performance.now() + ECHO_TIMEOUT_MS;
  while (performance.now() < deadline && (await readScreen(paneId)) === screenBefore) await sleep(ECHO_POLL_MS);
}

/** `before` and `reader` are from just before the prompt was sent. */
async function waitForResult(before: AgentRow, reader: Reader, deadline: number): Promise<Result> {
  const { paneId, agent } = before;
  // When Atomic's built-in reporter sends the state, our label comes only after Herdr's alert. Without waiting for
  // the label, we would take a failed run for a good one.
  const labelDelayMs = agent === "atomic" ? alertDelayMs(process.env) + LABEL_MARGIN_MS : 0;
  const sentAt = performance.now();
  let hasBegun = false;
  let last = { row: before, since: sentAt, readAt: sentAt };

  for (; ; await sleep(ROW_POLL_MS)) {
    // The row is read first, because Herdr can show a Pi that has just died as idle.
    const row = await readRow(paneId).catch(() => undefined);
    const processes = await readForeground(paneId).catch((error: Error) => {
      if (error.cause === "pane_not_found") throw new Error("The pane was closed before the run ended.");
    });
    if (processes && hasLeft(reader, processes, agent)) {
      return noResult("The agent exited or was suspended before the run ended.");
    }
    const now = performance.now();
    if (processes && row?.agent === agent && row.state !== "unknown") {
      const isSameServer = row.terminalId === last.row.terminalId;
      const hasChanged = row.stateSeq !== last.row.stateSeq;
      hasBegun ||= row.state !== "idle" || (isSameServer && hasChanged);
      last = { row, since: hasChanged || !isSameServer ? now : last.since, readAt: now };
      const awaitsLabel = row.state === "idle" && now - last.since < labelDelayMs;
      const result = hasBegun && !awaitsLabel ? resultOfRun(row) : undefined;
      if (result) return result;
    }
    if (now - last.readAt > HANDOFF_TIMEOUT_MS) return noResult("Herdr no longer shows the agent.");
    if (!hasBegun && now - sentAt > START_TIMEOUT_MS)
      return noResult(`The prompt was sent, but the agent did not start working within ${START_TIMEOUT_MS / 1000} s.`);
    if (now > deadline) return noResult("The time set with --timeout ran out. The agent was left running.");
  }
}
