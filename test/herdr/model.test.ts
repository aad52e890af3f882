// Random histories of an agent, on a Herdr that is late, slow and lossy, and that loses rows and servers. The alerts
// and the row are compared with what a few plain variables say. TEST_HISTORIES and TEST_SEED give a longer run.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { MISHAPS, wedge } from "../support/mishaps.ts";
import { cleanUp } from "../support/scratch.ts";

const LOST = Number.POSITIVE_INFINITY;
/** Given a way to roll dice, each says how long one leg takes: a request's way to Herdr, or its reply's way back. */
const WEATHER = {
  calm: () => 0,
  late: (roll) => roll(300),
  "sometimes very late": (roll) => (roll(8) === 0 ? roll(2500) : 0),
  "600 ms": () => 300,
  "2 s": () => 1000,
  "up to 5 s": (roll) => roll(2500),
  lossy: (roll) => (roll(12) === 0 ? LOST : 0),
};

/** Herdr announces a question again when its row comes back. A finish that is on its way can go either way. */
function loseRow({ alerts, alert: latest }) {
  for (const alert of alerts.filter(({ isOnItsWay }) => isOnItsWay)) {
    alert.most++;
    alert.isExcused ||= alert.alert === "F";
  }
  if (latest?.alert === "Q" && !latest.isOnItsWay) latest.most++;
}

const STEPS = {
  async startRun(host, truth) {
    if (!host.idle) return;
    truth.hasFailed = false;
    await host.startRun();
  },
  finish: (host) => host.idle || host.endRun(),
  async fail(host, truth) {
    if (host.idle) return;
    truth.hasFailed = true;
    await host.endRun("error", "429");
  },
  ask(host, truth) {
    if (truth.isAsking) return;
    truth.isAsking = true;
    host.ctx.ui.select(`Question ${host.ctx.ui.dialogs.length}?`);
  },
  async answer(host, truth) {
    if (!truth.isAsking) return;
    truth.isAsking = false;
    host.ctx.ui.dialogs.at(-1).resolve();
    // A question that follows another within the idle grace is part of the same one.
    await pass(260);
  },
  startJob: (host, truth) => host.send("herdr:busy", { active: true, label: `job ${++truth.jobs}` }),
  endJob: (host, truth) => truth.jobs > 0 && host.send("herdr:busy", { active: false, label: `job ${truth.jobs--}` }),
  rename: (host) => Object.assign(host, { sessionName: `name ${Date.now() % 1000}` }).emit("session_info_changed"),
  async reload(host, truth) {
    if (truth.isAsking) return;
    // Whoever types /reload is at the pane, and needs no alert of the finish just before.
    if (truth.alert && !truth.alert.isSettled) truth.alert.isExcused = true;
    await host.restart("reload");
  },
  handoff(host, truth) {
    loseRow(truth);
    host.herdr.handoff();
  },
  loseRow({ herdr }, truth) {
    loseRow(truth);
    // A cleared herdr:pi is beyond repair, so Pi's row is wedged instead.
    if (herdr.get().agent === "pi") wedge(herdr);
    else MISHAPS["a cleared row"](herdr);
  },
};

const SETTLE = "until it has settled";
const histories = fc.record({
  name: fc.constantFrom("atomic", "atomic", "pi"),
  version: fc.constantFrom("0.8.2", "0.8.2", "0.9.5"),
  dice: fc.integer({ min: 1, max: 2 ** 31 - 2 }),
  weathers: fc.tuple(fc.constantFrom(...Object.keys(WEATHER)), fc.constantFrom(...Object.keys(WEATHER))),
  steps: fc.array(
    fc.tuple(
      fc.constantFrom(...Object.keys(STEPS), "startRun", "finish", "ask", "answer"),
      fc.constantFrom(0, 30, 400, 1500, SETTLE, SETTLE),
    ),
    { maxLength: 16, size: "max" },
  ),
});

async function play({ name, version, dice, weathers, steps }) {
  const host = await fakeHost({ name, version });
  const { herdr } = host;
  const truth = { jobs: 0, isAsking: false, hasFailed: false, alerts: [], alert: undefined };
  const state = () => (truth.isAsking ? "blocked" : truth.jobs > 0 || !host.idle ? "working" : "idle");
  const shown = () => herdr.get().agent_status.replace("done", "idle");
  function roll(sides) {
    dice = (dice * 48_271) % (2 ** 31 - 1);
    return dice % sides;
  }

  /** Waits until nothing but looks has gone to Herdr for longer than any request or alert can take. */
  async function settle() {
    const writes = () => herdr.line.attempts.filter(({ seq, ttl_ms }) => seq && !ttl_ms).length;
    for (let round = 0, before; round < 12 && (before !== writes() || shown() !== state()); round++) {
      before = writes();
      await pass(25_000);
    }
    expect(shown()).toBe(state());
    if (truth.alert) truth.alert.isSettled = true;
    for (const alert of truth.alerts) alert.isOnItsWay = false;
  }

  for (const [index, [step, pause]] of steps.entries()) {
    const weather = WEATHER[weathers[index < steps.length / 2 ? 0 : 1]];
    Object.assign(herdr.line, { delayMs: () => weather(roll), replyMs: () => weather(roll) + 1 });
    const before = state();
    await STEPS[step](host, truth);
    if (state() !== before) {
      // Herdr says "finished" after a question at rest too, if it has seen the question. Nobody needs that one.
      const alert = { blocked: "Q", idle: "F" }[state()];
      truth.alert = alert && { alert, most: 1, isOnItsWay: true, isExcused: alert === "F" && before === "blocked" };
      if (truth.alert) truth.alerts.push(truth.alert);
    }
    await (pause === SETTLE ? settle() : pass(pause));
  }
  await settle();

  // A state that lasted raises exactly one alert. One that was over before Herdr could tell raises one or none.
  const owed = truth.alerts.map(
    ({ alert, most, isSettled, isExcused }) => `${alert}{${isSettled && !isExcused ? 1 : 0},${most}}`,
  );
  const alerts = herdr.alerts.map((text) => (text.endsWith("finished") ? "F" : "Q"));
  expect(alerts.join("")).toMatch(new RegExp(`^${owed.join("")}$`));

  const reason = {
    blocked: `Question ${host.ctx.ui.dialogs.length - 1}?`,
    working: truth.jobs > 0 ? `job ${truth.jobs}` : undefined,
    idle: truth.hasFailed ? "failed" : undefined,
  }[state()];
  expect(herdr.get().display_agent?.match(/ · (?!name )([^:·]*[^:· ])/)?.[1]).toBe(reason);
  expect(herdr.get().state_labels?.done).toBe(state() === "idle" ? reason : undefined);
  expect(herdr.get().tokens?.failed).toBe(reason === "failed" ? "quota" : undefined);
  expect(herdr.get().agent_session?.value).toBe(name === "pi" ? host.sessionFile : undefined);
}

const numRuns = Number(process.env.TEST_HISTORIES ?? 300);

test(
  "each question and each finish raises one alert, nothing else does, and the row ends right",
  async () => {
    const property = fc.asyncProperty(histories, (history) => play(history).finally(cleanUp));
    await fc.assert(property, { seed: Number(process.env.TEST_SEED ?? 16), numRuns });
  },
  Math.max(120_000, numRuns * 400),
);
