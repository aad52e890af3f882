// Holds our requests and the stand-in's replies to the JSON Schema that a real Herdr embeds.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test, vi } from "vitest";
import { createReporter } from "../../src/herdr/reporter.ts";
import { createCounter } from "../../src/herdr/writer.ts";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass, useFakeHerdr } from "../support/fake-host.ts";
import { MISHAPS } from "../support/mishaps.ts";
import { bareEnv, cleanUp, REPO, scratchDir } from "../support/scratch.ts";
import { isModern } from "../support/stand-in.ts";

const { HERDR_BIN } = process.env;

async function wholeLife(herdr, name) {
  const host = await fakeHost({ herdr, name, api: { getSessionName: () => "api" } });
  await host.startRun();
  host.ctx.ui.select("Deploy?");
  await pass(2000);
  host.ctx.ui.dialogs[0].resolve();
  MISHAPS["a nested agent's session"](herdr);
  await host.endRun("error");
  await pass(5000);
  herdr.move();
  herdr.handoff();
  await pass(5000);
  await host.command();
  await host.restart("new");
  await pass(2000);
  await host.quit();
}

async function questionBesideBuiltIn(herdr) {
  playAtomic({ VERSION: "0.10.4" });
  const host = await fakeHost({ herdr, env: { HERDR_BIN_PATH: "/bin/herdr" } });
  herdr.call("pane.report_agent", { source: "custom:atomic", agent: "atomic", state: "working" });
  herdr.user.tabs = ["1", "billing"];
  host.ctx.ui.select("Deploy?");
  await pass(5000);
}

/** What Freebuff's hook does with its reporter. It gives the screen. */
async function freebuffTurn(herdr) {
  const [pane, identity] = [
    { endpoint: "/fake.sock", id: herdr.paneId },
    { source: "freebuff", agent: "freebuff" },
  ];
  const reporter = createReporter({ pane, identity, counter: createCounter(), stored: {}, labelled: true });
  reporter.setResume(["freebuff", "--continue"]);
  reporter.show({ state: "working" });
  await pass(1000);
  const [screen] = await Promise.all([reporter.readScreen(), pass(1000)]);
  reporter.stop();
  return screen;
}

const HISTORIES = [
  (herdr) => wholeLife(herdr, "atomic"),
  (herdr) => wholeLife(herdr, "pi"),
  questionBesideBuiltIn,
  freebuffTurn,
];

/** Plays each history on a stand-in of its own, and gives every request and reply as it would be on the wire. */
async function record(version) {
  const [requests, replies] = [[], []];
  for (const play of HISTORIES) {
    const herdr = useFakeHerdr({ version });
    const { mock } = vi.spyOn(herdr, "handle");
    await play(herdr);
    requests.push(...mock.calls.map(([line]) => JSON.parse(line)));
    replies.push(...mock.results.map(({ value }) => JSON.parse(JSON.stringify(value))));
    await cleanUp();
  }
  return { requests, replies };
}

test("the histories make every request that src/herdr names", async () => {
  const folder = join(REPO, "src/herdr");
  const source = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  const named = source.join().match(/(?<=")(ping|(pane|agent|notification|workspace|tab)\.\w+)(?=")/g);
  const { requests } = await record();
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(named));
});

test("the screen that we read is the visible one", async () => {
  const herdr = Object.assign(useFakeHerdr(), { screen: () => "Continue?" });
  expect(await freebuffTurn(herdr)).toBe("Continue?");
  expect(herdr.requests.find(({ method }) => method === "pane.read").source).toBe("visible");
});

describe.skipIf(!HERDR_BIN)("Herdr's schema", () => {
  const run = (...args) =>
    execFileSync(HERDR_BIN, args, { env: bareEnv(scratchDir()), encoding: "utf8", maxBuffer: 2 ** 26 });
  const realVersion = () => run("--version").match(/\d\S+/)[0];

  /** Gives a function that returns the messages that are not valid as a `kind`. */
  function loadSchema() {
    const schema = JSON.parse(run("api", "schema", "--json"));
    // Herdr ignores a field that it does not know, so its schema would let a misspelt one through.
    for (const definition of Object.values(schema.schemas).flatMap(({ $defs }) => Object.values($defs))) {
      if (definition.properties && !definition.oneOf && !definition.anyOf) definition.additionalProperties ??= false;
    }
    // Its formats are Rust's types, such as `uint64`.
    const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(schema, "herdr");
    return (kind, messages) => messages.filter((message) => !ajv.validate(`herdr#/schemas/${kind}`, message));
  }

  test("allows every request of ours", async () => {
    const version = realVersion();
    const { requests } = await record(version);
    // We send a resume command to every Herdr, and those that cannot restore ignore it.
    if (!isModern(version)) for (const { params } of requests) delete params.resume_argv;
    expect(loadSchema()("request", requests)).toEqual([]);
  });

  test("allows every reply of the stand-in", async () => {
    const { replies } = await record(realVersion());
    const { ok, refused } = Object.groupBy(replies, ({ error }) => (error ? "refused" : "ok"));
    const invalid = loadSchema();
    expect([...invalid("success_response", ok), ...invalid("error_response", refused)]).toEqual([]);
  });
});
