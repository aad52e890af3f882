import { expect, test } from "vitest";
import { BUSY, FINISH, IDLE, QUESTION, screenOf, setUpHome, startFreebuff } from "../support/freebuff.ts";
import { openHc } from "../support/hc.ts";

const failure = (message) => ({ msg: "Agent execution failed", data: { error: { message } } });

async function startInHc({ terminal, ...options } = {}) {
  const place = await setUpHome();
  return startFreebuff(place, { pane: await openHc(place.project, { cols: 160, rows: 60, ...terminal }), ...options });
}

// `draw` waits until the screen is exactly what was drawn, so each step also shows that a report leaves no trace on it.
test("in hc each change of state is one report, with the screen read through hc's socket", async () => {
  const freebuff = await startInHc();
  const { pane } = freebuff;
  await freebuff.startTurn();
  await freebuff.draw(QUESTION);
  await pane.shows({ state: "blocked", app: "freebuff", kind: "question", msg: "question" });
  await freebuff.draw(BUSY);
  await pane.reaches("working");
  await freebuff.endTurn();

  for (const [message, state] of [
    ["HTTP 402", "error"],
    ["user-interrupt", "idle"],
  ]) {
    await freebuff.startTurn();
    await freebuff.tell("log", failure(message), FINISH);
    await freebuff.draw(IDLE);
    await pane.reaches(state);
  }
  await freebuff.draw(screenOf("00-login"));
  await pane.type("x");
  await pane.shows({ state: "blocked", kind: "auth", msg: "login" });
  await freebuff.quit();
  await pane.reaches("clear");
  expect(pane.timeline.join(" ")).toBe("idle working blocked working done working error working idle blocked clear");
});

test("with no socket to read, a turn still ends, and a signal clears the status", async () => {
  const freebuff = await startInHc({ env: { HC_TERMINAL_SOCKET: "" } });
  await freebuff.startTurn();
  await freebuff.endTurn();
  process.kill(freebuff.pid, "SIGTERM");
  await freebuff.pane.reaches("clear");
  expect(freebuff.pane.timeline).toEqual(["idle", "working", "done", "clear"]);
});
