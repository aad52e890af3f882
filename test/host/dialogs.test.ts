import { expect, test, vi } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { createUi } from "../support/in-process.ts";
import { onCleanup } from "../support/scratch.ts";

const SPAN = { kind: "select", title: "Deploy?" };
/** The label goes while the row shows working, so that no notifier repeats the question. */
const ONE_BLOCK = ["idle", "blocked", "working", "done"];

test.each(["select", "confirm", "input", "editor"])(
  "ctx.ui.%s blocks, and its caller gets the host's promise",
  async (kind) => {
    const { promise, resolve } = Promise.withResolvers();
    const open = vi.fn(() => promise);
    const host = await fakeHost({ ctx: { ui: { ...createUi(), [kind]: open } } });
    expect(host.ctx.ui[kind]("Title", "more")).toBe(promise);
    expect(open).toHaveBeenCalledExactlyOnceWith("Title", "more");
    await pass(1000);
    resolve();
    await pass(1000);
    expect(host.herdr.timeline).toEqual(ONE_BLOCK);
  },
);

test("a dialog that throws at once never blocks", async () => {
  const select = () => JSON.parse("{");
  const host = await fakeHost({ ctx: { ui: { select } } });
  expect(() => host.ctx.ui.select("Title")).toThrow(SyntaxError);
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle"]);
});

test("a ui that survives a reload is not wrapped again", async () => {
  const host = await fakeHost();
  const { select } = host.ctx.ui;
  await host.restart("reload");
  expect(host.ctx.ui.select).toBe(select);
  select("Title");
  await pass(10);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});

test("with a ui that cannot be wrapped, the events still block", async () => {
  const host = await fakeHost({ ctx: { ui: Object.freeze(createUi()) } });
  await host.emit("ui_prompt_start", SPAN);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});

const forwarding = (real) => (_target, key) =>
  typeof real[key] === "function" ? (...args) => real[key](...args) : real[key];

test.each([
  ["over the real object, as oh-my-pi's is", (real) => new Proxy(real, { get: forwarding(real) })],
  ["over an heir of it", (real) => new Proxy(Object.create(real), { get: forwarding(real) })],
  [
    "over nothing",
    (real) => new Proxy({}, { get: forwarding(real), set: (_, key, value) => Reflect.set(real, key, value) }),
  ],
])("with a ui that is a Proxy %s, a dialog opens once and blocks", async (_name, proxyOf) => {
  const real = createUi();
  const host = await fakeHost({ ctx: { ui: proxyOf(real) } });
  await host.restart("reload");
  host.ctx.ui.select(SPAN.title);
  await host.emit("ui_prompt_start", SPAN);
  expect(real.dialogs).toHaveLength(1);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});

test("one dialog on three channels is one question", async () => {
  const host = await fakeHost();
  host.bus.emit("herdr:blocked", { active: true, label: "Permission" });
  host.ctx.ui.select("Deploy?");
  await host.emit("ui_prompt_start", SPAN);
  await pass(1500);
  expect(host.herdr.hidden().message).toBe("Deploy?");
  host.ctx.ui.dialogs[0].resolve();
  await host.instance.emit("ui_prompt_end", SPAN);
  await host.send("herdr:blocked", { active: false });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(ONE_BLOCK);
  expect(host.herdr.alerts).toEqual(["atomic needs attention"]);
});

test.each([
  ["Permission: bash", "Permission: bash"],
  [undefined, "Waiting for input"],
])("Kimchi, with the bus label %s, never sends the title", async (label, message) => {
  const host = await fakeHost({ name: "kimchi" });
  if (label) host.bus.emit("herdr:blocked", { active: true, label });
  host.ctx.ui.select("Run this?\nrm SECRET");
  await host.emit("ui_prompt_start", { kind: "select", title: "Run this?\nrm SECRET" });
  await pass(1000);
  expect(host.herdr.hidden()).toMatchObject({ source: "herdr:kimchi", message });
  expect(JSON.stringify(host.herdr.requests)).not.toContain("SECRET");
});

test("an untitled panel is a viewer at rest and a question in a run", async () => {
  const host = await fakeHost();
  async function showPanel() {
    host.ctx.ui.custom(() => {});
    await host.emit("ui_prompt_start", { kind: "custom" });
    host.ctx.ui.dialogs.at(-1).resolve();
    await host.emit("ui_prompt_end", { kind: "custom" });
    await pass(1000);
  }
  await showPanel();
  await host.startRun();
  await showPanel();
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked", "working"]);
});

test("a question asked over an open viewer blocks, though the host raises no second start", async () => {
  const host = await fakeHost();
  host.ctx.ui.custom(() => {});
  await host.emit("ui_prompt_start", { kind: "custom" });
  host.ctx.ui.confirm("Sure?");
  await pass(10);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});

test("overlapping dialogs block until the last closes", async () => {
  const host = await fakeHost();
  for (const title of ["First", "Second"]) host.ctx.ui.select(title);
  host.ctx.ui.dialogs[1].resolve();
  await pass(1000);
  expect(host.herdr.hidden().message).toBe("First");
  host.ctx.ui.dialogs[0].resolve();
  await pass(1000);
  expect(host.herdr.timeline).toEqual(ONE_BLOCK);
});

test("a dialog that another replaced, and its span, go when the user next sends a prompt", async () => {
  const host = await fakeHost();
  for (const title of ["Lost", "Answered"]) host.ctx.ui.select(title);
  await host.emit("ui_prompt_start", SPAN);
  host.ctx.ui.dialogs[1].resolve();
  await host.emit("input", { source: "extension" });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
  await host.emit("input", { source: "interactive" });
  await host.startRun();
  expect(host.herdr.timeline).toEqual(["idle", "blocked", "working"]);
});

test("a queued prompt does not hide an open question", async () => {
  const host = await fakeHost();
  host.ctx.ui.select("Open");
  await host.emit("input", { source: "interactive" });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});

test.each([0, 2000, 600_000])("an end that overtakes its start by %i ms leaves nothing open", async (delayMs) => {
  const host = await fakeHost();
  await host.emit("ui_prompt_end", SPAN);
  await pass(delayMs);
  await host.emit("ui_prompt_start", SPAN);
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle"]);
  await host.emit("ui_prompt_start", SPAN);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});

test("a late event does not block again for a dialog that has been answered", async () => {
  const host = await fakeHost();
  host.ctx.ui.select(SPAN.title);
  host.ctx.ui.dialogs[0].resolve();
  for (const type of ["ui_prompt_start", "ui_prompt_end"]) {
    await pass(2000);
    await host.emit(type, SPAN);
  }
  expect(host.herdr.timeline).toEqual(ONE_BLOCK);
});

/** Opens a panel as a host does, with its event, and gives the handle that its author would get. */
async function openPanel(host, options) {
  const handle = { setHidden() {}, hide() {}, focus() {}, unfocus() {} };
  host.ctx.ui.custom(() => {}, options);
  host.ctx.ui.dialogs.at(-1).args[1]?.onHandle?.(handle);
  await host.emit("ui_prompt_start", { kind: "custom" });
  await pass(1000);
  return handle;
}

test.each([
  ["for navigation", { purpose: "navigation" }],
  ["non-capturing", { overlay: true, overlayOptions: { nonCapturing: true } }],
  ["non-capturing by a function", { overlay: true, overlayOptions: () => ({ nonCapturing: true }) }],
  ["hidden from the start", { overlay: true, onHandle: (handle) => handle.setHidden(true) }],
])("a panel that is %s never blocks, and hides no question", async (_name, options) => {
  const host = await fakeHost();
  await host.startRun();
  await openPanel(host, options);
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  await openPanel(host, { ...options, blocked: { kind: "question", message: "Which one?" } });
  expect(host.herdr.get()).toMatchObject({ agent_status: "blocked", tokens: { reason: "Which one?" } });
});

test("a panel blocks only while it is shown, and only until its run settles", async () => {
  const host = await fakeHost();
  await host.startRun();
  const handle = await openPanel(host, { overlay: true, onHandle() {} });
  for (const step of [() => handle.setHidden(true), () => handle.setHidden(false), () => host.endRun()]) {
    await step();
    await pass(1000);
  }
  await host.startRun();
  handle.setHidden(false);
  await pass(1000);
  expect(host.herdr.timeline).toEqual([
    "idle",
    "working",
    "blocked",
    "working",
    "blocked",
    "working",
    "done",
    "working",
  ]);
});

test("background work is not a run, so a viewer neither blocks nor hides the job's end", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", { active: true });
  await openPanel(host);
  await host.send("herdr:busy", { active: false });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test("a panel that declares itself blocks at rest", async () => {
  const host = await fakeHost();
  await openPanel(host, { blocked: { kind: "permission" } });
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});

test("permissions:ui_prompt makes a question of the next dialog alone, and of none that comes much later", async () => {
  const host = await fakeHost();
  await host.send("permissions:ui_prompt", { value: "rm SECRET" });
  await openPanel(host);
  host.ctx.ui.dialogs[0].resolve();
  await openPanel(host);
  await host.send("permissions:ui_prompt", {});
  await pass(60_000);
  await openPanel(host);
  expect(host.herdr.timeline).toEqual(ONE_BLOCK);
  expect(JSON.stringify(host.herdr.requests)).not.toContain("SECRET");
});

/** A host whose extensions have a terminal, and so hear keys, or have none. */
async function hostThatHearsKeys(isTTY) {
  const before = process.stdin.isTTY;
  process.stdin.isTTY = isTTY;
  onCleanup(() => Object.assign(process.stdin, { isTTY: before }));
  const listeners = new Set();
  const onTerminalInput = vi.fn((listener) => listeners.add(listener) && (() => listeners.delete(listener)));
  const host = await fakeHost({ ctx: { ui: { ...createUi(), onTerminalInput } } });
  return Object.assign(host, { press: (key) => [...listeners].map((listener) => listener(key)) });
}

test.each([
  ["no key", true, [], 60_000, "blocked"],
  ["a change of focus", true, ["\x1b[O"], 5000, "blocked"],
  ["a key", true, ["\r"], 0, "done"],
  ["no terminal, at once", false, [], 0, "blocked"],
  ["no terminal, later", false, [], 300, "done"],
])("a panel that opens after a run, with %s", async (_name, isTTY, keys, afterMs, state) => {
  const host = await hostThatHearsKeys(isTTY);
  await host.startRun();
  host.press("a key in the run");
  await host.endRun();
  for (const key of keys) host.press(key);
  await pass(afterMs);
  await openPanel(host);
  await pass(600_000);
  expect(host.herdr.timeline.at(-1)).toBe(state);
  // Atomic prints a warning when it is asked for keys.
  expect(host.ctx.ui.onTerminalInput.mock.calls.length > 0).toBe(isTTY);
});

test.each([
  [[], "blocked"],
  [["\r"], "done"],
])("a panel that opens in a run after the keys %j leaves the row %s once that run is over", async (keys, state) => {
  const host = await hostThatHearsKeys(true);
  await host.startRun();
  for (const key of keys) host.press(key);
  await openPanel(host);
  await host.endRun();
  await pass(1000);
  expect(host.herdr.timeline.at(-1)).toBe(state);
});

test("a menu that never closes stops blocking when the user sends a prompt", async () => {
  const host = await hostThatHearsKeys(true);
  await host.startRun();
  await host.endRun();
  await openPanel(host);
  await host.emit("input", { source: "interactive" });
  await host.startRun();
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked", "working"]);
});

test("a passive overlay asks from when it is given the focus until it gives that back", async () => {
  const host = await fakeHost();
  await host.startRun();
  const handle = await openPanel(host, { overlay: true, overlayOptions: { nonCapturing: true }, onHandle() {} });
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  for (const step of [() => handle.focus(), () => handle.unfocus()]) {
    step();
    await pass(2000);
  }
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked", "working"]);
});

test("an overlay for navigation does not ask, even with the focus", async () => {
  const host = await fakeHost();
  await host.startRun();
  await openPanel(host, { overlay: true, purpose: "navigation", onHandle: (handle) => handle.focus() });
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
});
