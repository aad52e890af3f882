import { expect, test } from "vitest";
import { parseStartScreen } from "../../src/freebuff/start-screen.ts";
import { questionOf, replyOf, withState } from "../../src/freebuff/stores.ts";

const USER = { variant: "user", content: "A prompt" };
const text = (content, textType = "text") => ({ type: "text", textType, content });
const ai = (blocks, fields) => ({ variant: "ai", isComplete: true, blocks, ...fields });
const EARLIER = [USER, ai([text("Earlier.")], { userError: "An earlier error" })];
const OLD_RUN = { output: { type: "error", message: "An earlier error" } };

function endingOf(added, { runState = OLD_RUN, httpStatus } = {}) {
  const before = { chat: { messages: EARLIER, runState: OLD_RUN } };
  const after = { chat: { messages: [...EARLIER, ...added], runState } };
  const { stopReason, failure, asks } = replyOf(before, after, httpStatus);
  return asks ? "asks" : (failure ?? stopReason);
}

test.each([
  ["a complete reply", [USER, ai([text("Done.")])], "stop"],
  [
    "a reply that Freebuff's own note follows",
    [USER, ai([text("Done.")]), { variant: "ai", content: "Thanks!" }],
    "stop",
  ],
  ["a question before the follow-ups", [USER, ai([text("Shall I push?"), { type: "tool" }])], "asks"],
  ["a question in the model's thinking", [USER, ai([text("Done."), text("Is it?", "reasoning")])], "stop"],
  ["a stopped reply", [USER, ai([text("Shall I?\n\n[response interrupted]")])], "aborted"],
  ["a reply that only quotes that mark", [USER, ai([text("It says [response interrupted] there.")])], "stop"],
  ["a stop before any reply, after a shell command", [ai([{ type: "tool" }]), USER], "aborted"],
  ["a failed validation, which has no errors to show", [{ ...USER, validationErrors: [] }], "error"],
  ["an error in place of the reply", [USER, { variant: "error", content: "Check your authentication" }], "login"],
  ["an error under the reply", [USER, ai([], { userError: "Out of credits." })], "quota"],
  ["a reply that was never completed", [USER, ai([text("Half")], { isComplete: undefined })], "unknown"],
  ["a message that Freebuff kept for later", [], "unknown"],
])("%s ends as $2", (_case, added, ending) => {
  expect(endingOf(added)).toBe(ending);
});

test("the log's HTTP status gives the kind when the error's words do not", () => {
  const added = [USER, ai([], { userError: "Something broke" })];
  expect(["401", "429", undefined].map((httpStatus) => endingOf(added, { httpStatus }))).toEqual([
    "login",
    "quota",
    "error",
  ]);
});

test("a session that expires in mid-turn is a failure, though its reply is marked complete", () => {
  const runState = { output: { type: "error", message: "session_expired" } };
  expect(endingOf([USER, ai([text("Half")])], { runState })).toBe("error");
});

test.each([
  ["a question", { askUserState: { toolCallId: "call-1" } }, "call-1"],
  ["a chat at rest", { askUserState: null }, undefined],
  ["a takeover", { setSession() {}, session: { status: "takeover_prompt" } }, "confirm"],
  ["a session that another has taken", { setSession() {}, session: { status: "superseded" } }, "confirm"],
  ["an active session", { setSession() {}, session: { status: "active" } }, undefined],
  ["an admission to confirm", { pickerOpen: false, admission: { phase: "confirm" } }, "confirm"],
  ["an admission that failed", { pickerOpen: false, admission: { phase: "failed" } }, "confirm"],
  ["an admission that is starting", { pickerOpen: false, admission: { phase: "starting" } }, undefined],
])("in the stores, %s opens the dialog $2", (_case, state, id) => {
  expect(questionOf(withState({}, state))?.id).toBe(id);
});

test.each([
  ["   Press ENTER to login...", "login"],
  ["   Waiting for login...", "login"],
  ["   Freebuff is already running", "takeover"],
  ["  It says Press ENTER to login\n╭───╮\n│ ▍ │", "chat"],
  ["   Select a project", undefined],
])("the screen %j is read as %s", (screen, meaning) => {
  expect(parseStartScreen(screen)).toBe(meaning);
});
