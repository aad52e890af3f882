// What the pane shows, and which alerts it raises, for each thing that can happen in Freebuff.

import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { STORES_HIDDEN } from "../../src/freebuff/fallback.ts";
import { freebuffProgram, screenOf, setUpHome, startFreebuff } from "../support/freebuff.ts";
import { bareEnv, REPO } from "../support/scratch.ts";
import { withoutWork } from "../support/stand-in-pane.ts";

const [FINISHED, ATTENTION, ALERT] = ["freebuff finished", "freebuff needs attention", "Freebuff"];
/** This is longer than the row waits before it goes idle, and than Herdr delays an alert. */
const SLOW = { delayMs: 2000 };

async function start(options, place) {
  const freebuff = await startFreebuff(place ?? (await setUpHome()), options);
  await freebuff.tell("session", "active");
  return freebuff;
}

async function expectPane({ pane }, timeline, row, ...alerts) {
  await pane.raises(...alerts);
  expect([pane.timeline.join(" "), pane.get().display_agent ?? "freebuff"]).toEqual([timeline, row]);
}

async function sendTwoMessages({ tell, startTurn, replying, endTurn }) {
  await startTurn();
  await tell("validate", SLOW);
  await tell("send", "And then");
  await tell("finish");
  await replying();
  await endTurn();
}

async function dropMessage({ tell, pane }) {
  await tell("validate", { delayMs: 300, fails: true });
  await tell("send", "Hello");
  await pane.reaches("done");
}

describe("turns", () => {
  test("a message that is queued behind a turn, and slow to validate, makes one span and one alert", async () => {
    const freebuff = await start();
    await sendTwoMessages(freebuff);
    await expectPane(freebuff, "idle working done", "freebuff", FINISHED);
  });

  test("a message that is dropped because its validation fails is a failure, until /new", async () => {
    const freebuff = await start();
    await dropMessage(freebuff);
    await expectPane(freebuff, "idle working done", "freebuff · failed", FINISHED);
    await freebuff.tell("newChat");
    await freebuff.pane.waitFor(() => !freebuff.pane.get().display_agent?.includes("failed"));
    await expectPane(freebuff, "idle working done", "freebuff", FINISHED);
  });

  test("a queued message that is dropped is a failure, though the turn before it finished", async () => {
    const freebuff = await start();
    await freebuff.startTurn();
    await freebuff.tell("validate", { ...SLOW, fails: true });
    await freebuff.tell("send", "And then");
    await freebuff.endTurn();
    await expectPane(freebuff, "idle working done", "freebuff · failed", FINISHED);
  });

  test("/feedback hides neither the turn nor a question, and the screen is not read", async () => {
    const freebuff = await start();
    const { pane, tell } = freebuff;
    await freebuff.startTurn();
    await tell("cover", "╭──╮\n│ ▍Tell us what you think │");
    await tell("ask");
    await expectPane(freebuff, "idle working blocked", "freebuff · question", ATTENTION);
    await tell("answer");
    await pane.reaches("working");
    await freebuff.endTurn();
    await expectPane(freebuff, "idle working blocked working done", "freebuff", ATTENTION, FINISHED);
    expect(pane.requests.filter(({ method }) => method === "pane.read")).toEqual([]);
  });

  test("a second question that follows the first at once raises a second alert", async () => {
    const freebuff = await start();
    await freebuff.startTurn();
    await freebuff.tell("ask");
    await freebuff.pane.raises(ATTENTION);
    await freebuff.tell("askAgain");
    await expectPane(freebuff, "idle working blocked working blocked", "freebuff · question", ATTENTION, ATTENTION);
  });
});

describe("from 0.2, a message that waits for a session", () => {
  test("is one span with its turn, and asks when it must be confirmed", async () => {
    const freebuff = await start();
    const { pane, tell } = freebuff;
    await tell("validate", SLOW);
    await tell("admit", "requested");
    await pane.reaches("working");
    await tell("admit", "confirm");
    await expectPane(freebuff, "idle working blocked", "freebuff · confirm", ATTENTION);
    await tell("admit", "requested");
    await tell("admit", null, "Hello");
    await freebuff.replying();
    await freebuff.endTurn();
    await expectPane(freebuff, "idle working blocked working done", "freebuff", ATTENTION, FINISHED);
  });

  test("is stopped, not finished, when the user takes it back", async () => {
    const freebuff = await start();
    await freebuff.tell("admit", "requested");
    await freebuff.pane.reaches("working");
    await freebuff.endTurn("admit", null);
    await expectPane(freebuff, "idle working done", "freebuff · stopped", FINISHED);
  });
});

describe("endings", () => {
  test.each([
    ["asks", "finish", "Shall I go on?"],
    ["stopped", "stop", undefined],
    ["stopped", "newChat", undefined],
    ["failed", "fail", { message: "SECRET" }],
    ["failed: login", "fail", { statusCode: 401, message: "SECRET" }],
    ["failed: quota", "fail", { statusCode: 402, message: "SECRET" }],
    ["failed", "fail", { statusCode: 500, message: "SECRET" }],
  ])("%s, after %s %j", async (mark, ...ending) => {
    const freebuff = await start();
    await freebuff.turn(...ending);
    await expectPane(freebuff, "idle working done", `freebuff · ${mark}`, FINISHED);
    expect(JSON.stringify(freebuff.pane.requests)).not.toMatch(/SECRET|Shall/);
  });

  test("Esc during the validation is a stop", async () => {
    const freebuff = await start();
    await freebuff.tell("validate", { delayMs: 60_000 });
    await freebuff.tell("send", "Hello");
    await freebuff.pane.reaches("working");
    await freebuff.endTurn("stop");
    await expectPane(freebuff, "idle working done", "freebuff · stopped", FINISHED);
  });

  test("an error's status is found after megabytes of steps", async () => {
    const freebuff = await start();
    await freebuff.tell("send", "Hello");
    await freebuff.replying();
    await freebuff.pane.reaches("working");
    for (let step = 0; step < 30; step++) await freebuff.tell("log", "End agent base step", "a".repeat(80_000));
    await freebuff.endTurn("fail", { statusCode: 402, message: "No" });
    await expectPane(freebuff, "idle working done", "freebuff · failed: quota", FINISHED);
  });

  test("an error's kind is not carried into the next turn", async () => {
    const freebuff = await start();
    await freebuff.turn("fail", { statusCode: 401, message: "No" });
    await freebuff.pane.raises(FINISHED);
    await dropMessage(freebuff);
    await expectPane(freebuff, "idle working done working done", "freebuff · failed", FINISHED, FINISHED);
  });

  test("started again after kill -9, it is interrupted, and only its next turn finishes", async () => {
    const place = await setUpHome();
    const killed = await start({}, place);
    const { pane } = killed;
    await killed.startTurn();
    pane.stopSweeping();
    process.kill(killed.pid, "SIGKILL");
    await killed.exited();
    // The terminal is still in raw mode, where Enter does not end a line.
    await pane.type("stty sane; echo is-$?\n");
    await pane.sees("is-0");
    const freebuff = await start({ pane }, place);
    await pane.shows({ agent_status: "idle", display_agent: "freebuff · failed: interrupted" });
    await freebuff.tell("validate", SLOW);
    await freebuff.turn();
    await expectPane(freebuff, "idle working none idle working done", "freebuff", FINISHED);
  });
});

describe("waits outside a turn", () => {
  test.each([
    ["login", "login"],
    ["login-url", "login"],
    ["takeover", "confirm"],
  ])("the %s screen is a question until there is a session", async (screen, label) => {
    const freebuff = await startFreebuff(await setUpHome());
    await freebuff.tell("cover", screenOf(screen));
    await expectPane(freebuff, "idle blocked", `freebuff · ${label}`, ATTENTION);
    await freebuff.tell("session", "active");
    // Herdr takes any step from blocked to idle for a finish.
    await freebuff.pane.raises(ATTENTION, FINISHED);
    expect(withoutWork(freebuff.pane.timeline)).toEqual(["idle", "blocked", "done"]);
  });

  test.each(["takeover_prompt", "superseded"])("a session that is %s is a question", async (status) => {
    const freebuff = await start();
    await freebuff.tell("session", status);
    await expectPane(freebuff, "idle blocked", "freebuff · confirm", ATTENTION);
  });

  test.each(["project-picker", "chat"])("the %s screen is no question", async (screen) => {
    const freebuff = await startFreebuff(await setUpHome());
    await freebuff.tell("cover", screenOf(screen));
    await freebuff.pane.waitFor(() => freebuff.pane.requests.some(({ method }) => method === "pane.read"));
    await freebuff.turn();
    await expectPane(freebuff, "idle working done", "freebuff", FINISHED);
  });
});

describe("a Freebuff that has left zustand", () => {
  const HIDDEN = { env: { FREEBUFF_WITHOUT_ZUSTAND: "1" } };
  const FAULT = /fault +Freebuff: in the version that you ran last, a question shows as working/;
  const alertsOf = ({ pane }) => pane.requests.filter(({ method }) => method === "notification.show");

  function setup({ home }, command) {
    const env = bareEnv(home, { PATH: dirname(freebuffProgram()) });
    return spawnSync(process.execPath, [join(REPO, "scripts/setup.cjs"), command], { env, encoding: "utf8" }).stdout;
  }

  test("has its turns taken from its log, and one alert, the log and check say so", async () => {
    const place = await setUpHome();
    const freebuff = await start(HIDDEN, place);
    await sendTwoMessages(freebuff);
    await expectPane(freebuff, "idle working done", "freebuff", ALERT, FINISHED);
    await freebuff.turn("fail", { statusCode: 402, message: "No" });
    await expectPane(freebuff, "idle working done working done", "freebuff · failed: quota", ALERT, FINISHED, FINISHED);
    expect(alertsOf(freebuff)).toMatchObject([{ body: expect.stringContaining("Questions cannot be seen") }]);
    expect(setup(place, "report").split(STORES_HIDDEN)).toHaveLength(2);
    expect(setup(place, "check")).toMatch(FAULT);

    // A later Freebuff can be read again.
    await (await start({}, place)).turn();
    expect(setup(place, "check")).not.toMatch(FAULT);
  });

  test("has a dropped message marked as failed", async () => {
    const freebuff = await start(HIDDEN);
    await dropMessage(freebuff);
    await expectPane(freebuff, "idle working done", "freebuff · failed", ALERT, FINISHED);
  });

  test("is told by its keys alone, which raise no alert where the stores are seen", async () => {
    const [seen, hidden] = [await start(), await start(HIDDEN)];
    for (const { pane } of [seen, hidden]) await pane.type("Many words. ".repeat(10));
    await expectPane(hidden, "idle", "freebuff", ALERT);
    await seen.turn();
    await expectPane(seen, "idle working done", "freebuff", FINISHED);
  });
});
