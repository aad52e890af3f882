import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { FAULTY_SOCKETS } from "../support/faulty-sockets.ts";
import { ATOMIC } from "../support/hosts.ts";
import { startSession } from "../support/in-process.ts";
import { gate } from "../support/model.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";
import { paneEnv } from "../support/stand-in.ts";

test("through the host's loader, a turn with a question shows step by step", async () => {
  const { session, model, herdr, ui, reaches, errors, shutDown } = await startSession(ATOMIC);
  model.turns.push({ tool: "probe_ask" });
  const turn = session.prompt("Deploy");
  await reaches("blocked");
  expect(herdr.hidden()).toMatchObject({ source: "herdr:atomic", message: "Deploy now?" });
  ui.dialogs[0].resolve("Yes please");
  await turn;
  await reaches("done");
  await shutDown("quit");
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

test("after an upgrade, a reload runs the new code, with no node_modules", async () => {
  const link = scratchDir();
  for (const name of ["index.ts", "src", "package.json"])
    cpSync(join(REPO, name), join(link, name), { recursive: true });
  const { session, herdr, waitFor } = await startSession(ATOMIC, { link });
  const socket = join(link, "src/herdr/socket.ts");
  write(
    socket,
    readFileSync(socket, "utf8").replace("method, params }", "method, params: { ...params, upgraded: 1 } }"),
  );
  await session.reload();
  await session.prompt("Work");
  await waitFor(() => herdr.timeline.includes("done"));
  expect(herdr.requests.findLast(({ state }) => state)).toMatchObject({ state: "idle", upgraded: 1 });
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
