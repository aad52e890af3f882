// One job, on a model of each host, with a neighbour before ours and one after that may be slow at every event.

import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { cleanUp } from "../support/scratch.ts";

vi.mock("@earendil-works/pi-coding-agent", () => import("../support/fake-atomic.ts"));

/** The event before which each host stops being idle, and the one before which it is idle again. */
const HOSTS = {
  "Pi 1.10": { name: "pi", busyFrom: "before_agent_start", idleFrom: "agent_settled" },
  "Pi 0.84": { name: "kimchi", busyFrom: "agent_start", idleFrom: "agent_settled" },
  "Pi 0.79": { name: "kimchi", busyFrom: "agent_start", neverSettles: true, api: { getSettings: undefined } },
  Atomic: { name: "atomic", busyFrom: "agent_start", idleFrom: "agent_end" },
};

const jobs = fc.record({
  delays: fc.array(fc.constantFrom(0, 0, 300, 1500, 4000), { minLength: 50, maxLength: 50 }),
  isWokenBySubagent: fc.boolean(),
  retries: fc.integer({ min: 0, max: 2 }),
  asks: fc.constantFrom(undefined, "select", "custom"),
  stopReason: fc.constantFrom("stop", "error", "length", "aborted"),
  isContinued: fc.boolean(),
});

async function play(model, { delays, isWokenBySubagent, retries, asks, stopReason, isContinued }) {
  const host = await fakeHost(model);
  const unusedDelays = [...delays];
  const neighbour = () => pass(unusedDelays.pop());

  async function raise(type, event, { isHiddenFromUs = false } = {}) {
    if (type === model.busyFrom) host.idle = false;
    if (type === model.idleFrom) host.idle = true;
    if (!isHiddenFromUs) await neighbour();
    await host.emit(type, event);
    await neighbour();
  }

  async function ask() {
    const span = { kind: asks, title: asks === "select" ? "Deploy?" : undefined };
    host.ctx.ui[asks](span.title);
    // Hosts do not await these two events, so each arrives when the neighbours let it.
    const later = (type) => setTimeout(() => host.instance.emit(type, span), unusedDelays.pop());
    later("ui_prompt_start");
    await pass(1200);
    host.ctx.ui.dialogs.at(-1).resolve();
    later("ui_prompt_end");
    await pass(10);
  }

  async function attempt(reason, meanwhile) {
    await raise("agent_start");
    await meanwhile?.();
    await raise("message_end", { message: { role: "assistant", stopReason: reason } });
    await raise("agent_end");
    if (model.neverSettles) host.idle = true;
  }

  async function prompt() {
    // Until its first event reaches us nothing tells of a prompt, so no neighbour may hold that one up.
    await raise("input", { source: "extension" }, { isHiddenFromUs: true });
    await raise("before_agent_start");
  }

  if (isWokenBySubagent) {
    await host.send("herdr:busy", { active: true });
    await host.send("herdr:busy", { active: false });
  }
  await prompt();
  if (isContinued && !model.neverSettles) {
    await attempt("stop");
    host.idle = true;
    await neighbour();
    await host.emit("agent_settled");
    await prompt();
  }
  for (let retry = 0; retry < retries; retry++) {
    await attempt("error");
    await pass(2000 * 2 ** retry);
  }
  await attempt(stopReason, asks && ask);
  expect(host.herdr.timeline.slice(0, model.neverSettles ? -1 : undefined)).not.toContain("done");
  if (!model.neverSettles) await raise("agent_settled");
  await pass(12_000);
  return host.herdr;
}

test.each(Object.entries(HOSTS))("%s: a job is one span, whatever the neighbours' delays", async (_name, model) => {
  const property = fc.asyncProperty(jobs, async (job) => {
    await cleanUp();
    const herdr = await play(model, job);
    expect(herdr.timeline).toEqual(["idle", "working", ...(job.asks ? ["blocked", "working"] : []), "done"]);
    expect(herdr.alerts).toEqual([...(job.asks ? [`${model.name} needs attention`] : []), `${model.name} finished`]);
    expect(herdr.get().state_labels?.done).toBe(
      { error: "failed", length: "failed", aborted: "stopped" }[job.stopReason],
    );
  });
  await fc.assert(property, { seed: 10, numRuns: 80 });
});
