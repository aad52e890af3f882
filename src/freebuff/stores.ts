// Reads Freebuff's Zustand stores: whether a turn is under way, which question is open, and how a turn ended. These are
// pure functions, and turns.ts makes events from their answers. No text from a store leaves this file.

import { fieldsOf, listOf, textOf } from "../runtime/unchecked.ts";
import { endsInQuestion } from "../status/asks.ts";
import type { Dialog, EventOf } from "../status/events.ts";
import { classifyError } from "../status/failure-kinds.ts";
import type { StartScreen } from "./start-screen.ts";

export type Fields = Record<string, unknown>;

/**
 * The stores have no names, so we recognise each by a field that only it has. `admission` exists from Freebuff 0.2,
 * where a message may have to wait to be admitted to a session.
 */
export const STORE_FIELDS = { chat: "askUserState", session: "setSession", admission: "pickerOpen" } as const;

/** The last state of each store that we have seen change, and what the screen shows while there is no session. */
export type Stores = { [Name in keyof typeof STORE_FIELDS]?: Fields } & { screen?: StartScreen };

/** Files a store's new state under the store's name. A store that we do not use changes nothing. */
export function withState(stores: Stores, state: Fields): Stores {
  const [name] = Object.entries(STORE_FIELDS).find(([, field]) => field in state) ?? [];
  return name ? { ...stores, [name]: state } : stores;
}

/** A turn lasts from Enter on, so it includes the call that validates the message. */
export const isInTurn = ({ chat }: Stores): boolean => chat?.isChainInProgress === true;
export const isBusy = (stores: Stores): boolean => isInTurn(stores) || Boolean(stores.admission?.admission);
export const messagesOf = ({ chat }: Stores): unknown[] => listOf(chat?.messages);

export interface Question {
  id: string;
  dialog: Dialog;
}

const LOGIN_QUESTION: Question = { id: "login", dialog: { isDeclared: true, kind: "auth" } };
const CONFIRM_QUESTION: Question = {
  id: "confirm",
  dialog: { isDeclared: true, kind: "permission", title: "confirm" },
};
const WAITING_SESSIONS: unknown[] = ["takeover_prompt", "superseded"];
const WAITING_ADMISSIONS: unknown[] = ["confirm", "failed"];

export function questionOf({ chat, session, admission, screen }: Stores): Question | undefined {
  if (screen === "login") return LOGIN_QUESTION;
  if (screen === "takeover" || WAITING_SESSIONS.includes(fieldsOf(session?.session).status)) return CONFIRM_QUESTION;
  if (chat?.askUserState) return { id: `${fieldsOf(chat.askUserState).toolCallId}`, dialog: { isDeclared: true } };
  return WAITING_ADMISSIONS.includes(fieldsOf(admission?.admission).phase) ? CONFIRM_QUESTION : undefined;
}

export type ReplyEnded = EventOf<"reply-ended">;

const reply = (stopReason: string): ReplyEnded => ({ type: "reply-ended", stopReason, aborted: false });
export const FINISHED = reply("stop");
export const STOPPED = reply("aborted");
/** `error` is the HTTP status, if there is one, and the error's text. */
export const failedWith = (error: string): ReplyEnded => ({ ...reply("error"), failure: classifyError(error.trim()) });

/** Freebuff ends the text of a reply with this when the user stops it. */
const INTERRUPTED = "[response interrupted]";

function lastTextOf({ blocks }: Fields): string {
  const isText = ({ type, textType }: Fields): boolean => type === "text" && textType !== "reasoning";
  return textOf(listOf(blocks).map(fieldsOf).findLast(isText)?.content) ?? "";
}

/** The text of the error that a message stands for. A failed validation has an empty list of errors, and no text. */
function errorIn({ userError, validationErrors, variant, content }: Fields): string | undefined {
  if (variant === "error") return textOf(content) ?? "";
  return textOf(userError) ?? (validationErrors ? "" : undefined);
}

/**
 * How a turn ended, from the stores before it and after it. Only a complete reply with no error is a finish.
 * `httpStatus` is that of the turn's last error, which only the log has.
 */
export function replyOf(before: Stores, after: Stores, httpStatus = ""): ReplyEnded {
  const [oldCount, messages] = [messagesOf(before).length, messagesOf(after).map(fieldsOf)];
  const promptAt = messages.findLastIndex(({ variant }) => variant === "user");
  // The turn added no prompt. With no session, Freebuff ends the turn at once and keeps the message for later.
  if (promptAt < oldCount) return reply("unknown");

  const turn = messages.slice(promptAt);
  const error = turn.map(errorIn).findLast((text) => text !== undefined);
  if (error !== undefined) return failedWith(`${httpStatus} ${error}`);
  // A prompt with no reply after it: the user pressed Esc while Freebuff validated the message.
  if (turn.length === 1) return STOPPED;

  const complete = turn.findLast(({ variant, isComplete }) => variant === "ai" && isComplete);
  if (!complete) return reply("unknown");
  if (textOf(fieldsOf(listOf(complete.blocks).at(-1)).content)?.endsWith(INTERRUPTED)) return STOPPED;
  // When the session expires in mid-turn, the reply is marked complete, and only the run's output has the error.
  const { runState } = fieldsOf(after.chat);
  const { type, message = "" } = runState === before.chat?.runState ? {} : fieldsOf(fieldsOf(runState).output);
  if (type === "error") return failedWith(`${httpStatus} ${message}`);
  return { ...FINISHED, asks: endsInQuestion(lastTextOf(complete)) };
}
