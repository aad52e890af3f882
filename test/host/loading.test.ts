import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { FAULTY_SOCKETS } from "../support/faulty-sockets.ts";
import { ATOMIC } from "../support/hosts.ts";
import { startSession } from "../support/in-process.ts";
import { gate, onceWorking } from "../support/model.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";
import { paneEnv } from "../support/stand-in.ts";

test("through the host's loader, a turn with a question shows step by step", async () => {
  const { session, model, herdr, ui, reaches, errors, shutDown } = await startSession(ATOMIC);
  model.turns.push(onceWorking(herdr, { tool: "probe_ask" }));
  const turn = session.prompt("Deploy");
  await reaches("blocked");
  expect(herdr.hidden()).toMatchObject({ source: "herdr:atomic", message: "Deploy now?" });
  ui.dialogs[0].resolve("Yes please");
  await turn;
  await reaches("done");
  await shutDown("quit");
  await reaches("none");
  expect(herdr.timeline).toEqual(["idle", "working", "blocked", "working", "done", "none"]);
  expect(errors).toEqual([]);
});

test("a session_start in the middle of a real run starts as working", async () => {
  const { session, model, herdr, reaches, waitFor } = await startSession(ATOMIC, { mode: "print", silent: true });
  const reply = gate();
  model.turns.push(reply);
  const turn = session.prompt("Work");
  await waitFor(() => model.calls === 1);
  await session.bindExtensions({ mode: "tui" });
  await reaches("working");
  reply.open();
  await turn;
  await reaches("done");
  expect(herdr.timeline).toEqual(["working", "done"]);
});

/** A copy of the extension as users get it, with no node_modules. */
function shippedCopy() {
  const copy = scratchDir();
  for (const name of ["index.ts", "src", "package.json"])
    cpSync(join(REPO, name), join(copy, name), { recursive: true });
  return copy;
}

test("after an update, a reload runs the new code with no node_modules, and keeps the work under way", async () => {
  const link = shippedCopy();
  const listeners = () => ["SIGINT", "SIGCONT"].map((name) => process.listenerCount(name));
  const listenersBefore = listeners();
  const { session, herdr, ui, reaches, waitFor, shutDown } = await startSession(ATOMIC, { link });
  await session.prompt('/probe-emit ["herdr:busy",{"active":true,"label":"indexing"}]');
  await reaches("working");

  write(join(link, "package.json"), { ...manifest, version: "7.0.0" });
  await session.reload();
  // A later `git pull` changes the version on disk, and not the one that is running.
  write(join(link, "package.json"), { ...manifest, version: "8.0.0" });
  await session.prompt("/herdr-reporter");
  expect(ui.messages.at(-1)).toMatch(/"indexing", announced on herdr:busy[\s\S]*herdr-atomic-reporter 7\.0\.0/);
  expect(listeners()).toEqual(listenersBefore);

  await session.prompt('/probe-emit ["herdr:busy",{"active":false}]');
  await waitFor(() => herdr.alerts.length > 0);
  await shutDown("quit");
  await waitFor(() => !herdr.get().agent && !herdr.get().tokens);
  expect(herdr.timeline).toEqual(["idle", "working", "done", "none"]);
  expect(herdr.alerts).toEqual(["atomic finished"]);
});

test.each(Object.entries(FAULTY_SOCKETS))(
  "a socket that is %s prints nothing and throws nothing",
  async (_name, make) => {
    const printed = ["log", "warn", "error"].map((method) => vi.spyOn(console, method));
    const herdr = { env: paneEnv(await make(), "w1:p1") };
    const { session, open, shutDown, errors } = await startSession(ATOMIC, { herdr, silent: true });
    await session.prompt("Work");
    expect(session.getLastAssistantText()).toBe("Done.");
    await shutDown("new");
    await (await open("tui", "new")).shutDown("quit");
    expect(errors).toEqual([]);
    for (const spy of printed) expect(spy).not.toHaveBeenCalled();
  },
);
