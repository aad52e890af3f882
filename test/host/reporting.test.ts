import { expect, test, vi } from "vitest";
import { fakeHost, pass, reportsTo } from "../support/fake-host.ts";

test.each([{ HERDR_ENV: "0" }, { HERDR_SOCKET_PATH: "" }, { HERDR_PANE_ID: "" }])("inert with %j", async (env) => {
  const host = await fakeHost({ env });
  await host.startRun();
  await host.quit();
  expect(host.herdr.line.attempts).toEqual([]);
});

test.each(["rpc", "print", "json"])("inert in %s mode", async (mode) => {
  const host = await fakeHost({ ctx: { mode, hasUI: true } });
  await host.emit("ui_prompt_start", { kind: "select" });
  await host.quit();
  expect(host.herdr.line.attempts).toEqual([]);
});

test("a session that starts mid-run starts as working", async () => {
  const host = await fakeHost({ start: false });
  host.idle = false;
  await host.emit("session_start", { reason: "reload" });
  await pass(5000);
  await host.endRun();
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["working", "done"]);
});

test("agent_settled ends the run only when the host is idle", async () => {
  const host = await fakeHost();
  await host.startRun();
  await host.emit("agent_settled");
  await pass(5000);
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
});

test.each([
  ["of two lines", "  \u001b[1mRun it?\nnow ", "Run it?"],
  ["missing", undefined, "Waiting for input"],
  ["blank", " ", "Waiting for input"],
  ["ill-formed", "half \ud83d", "half \ufffd"],
  ["of 4 MB", "😀".repeat(1_000_000), "😀".repeat(80)],
])("a title that is %s becomes the message", async (_name, title, message) => {
  const host = await fakeHost();
  await host.emit("ui_prompt_start", { kind: "select", title });
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
  expect(host.herdr.hidden().message).toBe(message);
});

test("the same state and message go out once, and a new message goes out again", async () => {
  const host = await fakeHost();
  await host.startRun();
  await host.startRun();
  for (const title of ["One", "One", "Two"]) await host.emit("ui_prompt_start", { kind: "select", title });
  const sent = reportsTo(host.herdr).map(({ state, message }) => message ?? state);
  expect(sent).toEqual(["idle", "working", "One", "Two"]);
});

test.each([
  ["/sessions/a.jsonl", { agent_session_path: "/sessions/a.jsonl" }],
  ["relative.jsonl", { agent_session_id: "id-0" }],
  [undefined, { agent_session_id: "id-0" }],
])("the session file %s is announced, and named by each state", async (sessionFile, ref) => {
  const host = await fakeHost({ start: false });
  host.sessionFile = sessionFile;
  await host.emit("session_start", { reason: "startup" });
  await host.startRun();
  const named = ({ method, agent_session_path, agent_session_id }) => ({
    method,
    agent_session_path,
    agent_session_id,
  });
  expect(host.herdr.requests.filter(({ method }) => method.includes("report_agent")).map(named)).toEqual([
    { method: "pane.report_agent_session", ...ref },
    { method: "pane.report_agent", ...ref },
  ]);
});

test.each(["reload", "new", "resume", "fork"])(
  "the row stays through %s, and seq rises with the clock set back",
  async (reason) => {
    const host = await fakeHost();
    vi.setSystemTime(Date.now() - 3_600_000);
    await host.restart(reason);
    await pass(1000);
    await host.startRun();
    expect(host.herdr.timeline).toEqual(["idle", "working"]);
  },
);

test("HERDR_ATOMIC_REPORT_AS_PI reports as Pi", async () => {
  const host = await fakeHost({ env: { HERDR_ATOMIC_REPORT_AS_PI: "1", HERDR_AGENT: "pi" } });
  await host.startRun();
  expect(host.herdr.get()).toMatchObject({
    agent: "pi",
    agent_status: "working",
    agent_session: { source: "herdr:pi" },
  });
});

test("no handler but quit waits for a deaf Herdr", async () => {
  const host = await fakeHost({ start: false });
  host.herdr.line.fault = "deaf";
  const began = Date.now();
  // Time stands still here, so a handler that waited on the socket would never return.
  for (const type of ["session_start", "agent_start", "ui_prompt_start", "ui_prompt_end", "agent_settled"]) {
    await host.instance.emit(type, { reason: "startup" });
  }
  await host.instance.emit("session_shutdown", { reason: "new" });
  expect(Date.now()).toBe(began);
});
