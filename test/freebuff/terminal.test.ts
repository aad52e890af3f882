import { expect, test } from "vitest";
import { screenOf, setUpHome, startFreebuff } from "../support/freebuff.ts";
import { openHc } from "../support/hc.ts";

async function startInHc({ terminal, ...options } = {}) {
  const place = await setUpHome();
  return startFreebuff(place, { pane: await openHc(place.project, { cols: 160, rows: 60, ...terminal }), ...options });
}

test("in hc each change of state is one report, and the login is read through hc's socket", async () => {
  const freebuff = await startInHc();
  const { pane, tell } = freebuff;
  await tell("session", "active");
  await freebuff.startTurn();
  await tell("ask");
  await pane.shows({ state: "blocked", app: "freebuff", kind: "question", msg: "question" });
  await tell("answer");
  await pane.reaches("working");
  await freebuff.endTurn();
  // The reports have left no trace on the screen.
  expect((await pane.screen()).trim()).toMatch(/^Model +✕ End session *\n╭──╮ *\n│ ▍│$/);

  for (const [ending, state] of [
    [["fail", { statusCode: 402, message: "No credits" }], "error"],
    [["stop"], "idle"],
  ]) {
    await freebuff.startTurn();
    await tell(...ending);
    await pane.reaches(state);
  }
  await tell("session", null);
  await tell("cover", screenOf("login"));
  await pane.shows({ state: "blocked", kind: "auth", msg: "login" });
  await freebuff.quit();
  await pane.reaches("clear");
  expect(pane.timeline.join(" ")).toBe("idle working blocked working done working error working idle blocked clear");
});

test("with no socket to read, a turn is still followed, and a signal clears the status", async () => {
  const freebuff = await startInHc({ env: { HC_TERMINAL_SOCKET: "" } });
  await freebuff.startTurn();
  await freebuff.endTurn();
  process.kill(freebuff.pid, "SIGTERM");
  await freebuff.pane.reaches("clear");
  expect(freebuff.pane.timeline).toEqual(["idle", "working", "done", "clear"]);
});
