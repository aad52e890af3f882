import { expect, test, vi } from "vitest";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass } from "../support/fake-host.ts";
import { createUi } from "../support/in-process.ts";

/** A host with work in the background, so that any idle would be a false "finished". */
async function busyHost(options) {
  const host = await fakeHost(options);
  await host.send("herdr:busy", { active: true, label: "indexing" });
  await pass(2000);
  return host;
}

test.each([
  ["atomic", "reload"],
  ["kimchi", "reload"],
  ["kimchi", "new"],
  ["pi", "reload"],
  ["pi", "resume"],
])("when %s does not load us again after /%s, our state and text go, with no alert", async (name, reason) => {
  const { herdr, emit } = await busyHost({ name });
  expect(herdr.get().display_agent).toContain("indexing");
  await emit("session_shutdown", { reason });
  await pass(9000);
  expect(herdr.timeline).toEqual(["idle", "working"]);
  await pass(3000);
  expect(herdr.timeline).toEqual(["idle", "working", "none"]);
  expect([herdr.get().display_agent, herdr.get().tokens]).toEqual([undefined, undefined]);
  const requests = herdr.requests.length;
  await pass(3_600_000);
  expect(herdr.requests).toHaveLength(requests);
  expect(herdr.alerts).toEqual([]);
});

test("a successor that stays silent counts as none", async () => {
  const host = await busyHost();
  vi.stubEnv("HERDR_ENV", "");
  await host.restart("reload");
  await pass(12_000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "none"]);
});

test("the row stays while another extension delays a loaded successor, and the finish is announced", async () => {
  const host = await busyHost();
  await host.emit("session_shutdown", { reason: "reload" });
  await pass(8000);
  host.instance = await host.load();
  await pass(5 * 60_000);
  await host.emit("session_start", { reason: "reload" });
  await pass(20 * 60_000);
  await host.send("herdr:busy", { active: false });
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
  expect(host.herdr.alerts).toEqual(["atomic finished"]);
});

test("a successor that is loaded and never starts is given up after ten minutes", async () => {
  const host = await busyHost();
  await host.emit("session_shutdown", { reason: "reload" });
  await host.load();
  await pass(11 * 60_000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "none"]);
});

test.each(["atomic", "pi"])("in %s a successor that comes too late brings back the row and the work", async (name) => {
  const host = await busyHost({ name });
  await host.emit("session_shutdown", { reason: "reload" });
  await pass(60_000);
  host.instance = await host.load();
  await host.emit("session_start", { reason: "reload" });
  await pass(2000);
  await host.send("herdr:busy", { active: false });
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "none", "working", "done"]);
  expect(host.herdr.alerts).toEqual([`${name} finished`]);
});

test("after a reload that Atomic rolls back, the old instance takes the row back with no prompt", async () => {
  const host = await busyHost();
  const candidate = await host.load();
  await candidate.emit("session_start", { reason: "reload" });
  await candidate.emit("session_shutdown", { reason: "reload" });
  await pass(60_000);
  await host.send("herdr:busy", { active: false });
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test("the row of Atomic's built-in reporter is left alone", async () => {
  playAtomic({ VERSION: "0.9.20" });
  const host = await fakeHost({ env: { HERDR_BIN_PATH: "/bin/herdr" } });
  await host.emit("session_shutdown", { reason: "reload" });
  await pass(60_000);
  expect(host.herdr.requests.filter(({ method }) => /release|clear|report_agent$/.test(method))).toEqual([]);
});

test("outside a pane, a host that writes its own reports gets the terminal back, at idle", async () => {
  const states = [];
  const terminal = { setProgramStatus: ({ state }) => states.push(state) };
  const ui = { ...createUi(), setWidget: (_key, factory) => factory?.({ terminal }) };
  const host = await busyHost({ name: "pi", env: { HERDR_ENV: "" }, ctx: { ui } });
  await host.emit("session_shutdown", { reason: "reload" });
  await pass(12_000);
  terminal.setProgramStatus({ state: "done" });
  expect(states).toEqual(["idle", "working", "idle", "done"]);
});
