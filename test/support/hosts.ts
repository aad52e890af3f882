// The hosts under test, and a scratch home for each. A fork is Pi under another name, as the real forks are made,
// unless ATOMIC_BIN or KIMCHI_BIN names the real program.

import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { startModel } from "./model.ts";
import { bareEnv, REPO, scratchDir, write } from "./scratch.ts";

const NEWEST = "@earendil-works/pi-coding-agent";
const kimchi = { name: "kimchi", configDir: ".config/kimchi/harness", agentDir: ".config/kimchi/harness" };

export const ATOMIC = { id: "atomic", name: "atomic", base: NEWEST, configDir: ".atomic", bin: process.env.ATOMIC_BIN };
export const PI = { id: "pi", name: "pi", base: NEWEST, configDir: ".pi" };
export const KIMCHI = { id: "kimchi on Pi 0.84", base: "pi-0.84", ...kimchi, bin: process.env.KIMCHI_BIN };
export const NEW_KIMCHI = { id: "kimchi on Pi 1.3", base: "pi-1.3", ...kimchi };
export const OLD_KIMCHI = { id: "kimchi on Pi 0.79", base: "pi-0.79", ...kimchi };

export const HOSTS = [ATOMIC, PI, NEW_KIMCHI, KIMCHI, OLD_KIMCHI];
/** One host for each set of events that a version of Pi raises. Pi 1.3 raises those of Pi 1.10. */
export const BASES = [PI, KIMCHI, OLD_KIMCHI];

function commandFor(host, home) {
  if (host.bin) return { argv: [host.bin], env: {} };
  const base = join(REPO, "node_modules", host.base);
  const manifest = JSON.parse(readFileSync(join(base, "package.json"), "utf8"));
  const piConfig = { name: host.name === "pi" ? undefined : host.name, configDir: host.configDir };
  const packageDir = join(home, "package");
  write(join(packageDir, "package.json"), { ...manifest, piConfig });
  symlinkSync(join(base, "dist"), join(packageDir, "dist"));
  return { argv: [host.runtime ?? process.execPath, join(base, manifest.bin.pi)], env: { PI_PACKAGE_DIR: packageDir } };
}

/**
 * `link` is what goes in the extensions folder as herdr-atomic-reporter; `null` installs nothing. `neighbours` has the
 * bodies of two more extensions, which load `before` and `after` ours and can use `pi` and `sleep`.
 */
export async function prepareHost(
  host,
  { link = REPO, settings = {}, env = {}, provider = true, neighbours = {} } = {},
) {
  const home = scratchDir();
  const model = await startModel();
  const agentDir = join(home, host.agentDir ?? `${host.configDir}/agent`);
  const extensions = join(agentDir, "extensions");
  const cwd = join(home, "project");
  mkdirSync(cwd);
  mkdirSync(extensions, { recursive: true });
  // A host caches what it has compiled by its real path, so a link starts faster than a copy.
  symlinkSync(join(REPO, "test/support/probe.ts"), join(extensions, "probe.ts"));
  if (link) symlinkSync(link, join(extensions, "herdr-atomic-reporter"));
  const neighbour = (body) =>
    `import { setTimeout as sleep } from "node:timers/promises";\nexport default (pi) => { ${body} };`;
  // A folder's files load in no fixed order, but a setting's paths always come before them, and packages after.
  const neighbourSettings = {
    ...(neighbours.before && { extensions: [write(join(home, "before.ts"), neighbour(neighbours.before))] }),
    ...(neighbours.after && { packages: [write(join(home, "after.ts"), neighbour(neighbours.after))] }),
  };

  const cost = { input: 5, output: 30, cacheRead: 0, cacheWrite: 0 };
  const models = [
    {
      id: "scripted",
      name: "scripted",
      reasoning: false,
      input: ["text"],
      contextWindow: 200_000,
      maxTokens: 4096,
      cost,
    },
  ];
  const mock = {
    baseUrl: `http://127.0.0.1:${model.port}/v1`,
    api: "openai-completions",
    apiKey: "SECRET-key",
    models,
  };
  if (provider) write(join(agentDir, "models.json"), { providers: { mock } });
  write(join(agentDir, "settings.json"), {
    ...(provider && { defaultProvider: "mock", defaultModel: "scripted" }),
    retry: { maxRetries: 2, baseDelayMs: 400 },
    compaction: { keepRecentTokens: 1, preserve_recent: 1 },
    // This is Atomic's built-in reporter, which would otherwise send the state in our place.
    herdr: { enabled: false },
    quietStartup: true,
    enableInstallTelemetry: false,
    onboardedVersion: "0.9.15",
    ...neighbourSettings,
    ...settings,
  });
  if (host.name === "kimchi") {
    const config = { skillPaths: [], migrationState: "done", onboarding: { hideSessionModeDialog: true } };
    // A real Kimchi would open its survey after the third turn, and that is a question.
    const surveys = { "019e87cc-5033-0000-d9bd-5e6501640b6e": { seenAt: "2026-01-01" } };
    write(join(home, ".config/kimchi/config.json"), { ...config, surveys, telemetry: { enabled: false } });
  }

  const offline = ["PI", host.name.toUpperCase()].flatMap((prefix) => [
    [`${prefix}_OFFLINE`, "1"],
    [`${prefix}_SKIP_VERSION_CHECK`, "1"],
    [`${prefix}_NO_UPDATE_CHECK`, "1"],
    [`${prefix}_TELEMETRY`, "0"],
    [`${prefix}_CODING_AGENT_DIR`, agentDir],
  ]);
  const command = commandFor(host, home);
  // A real Kimchi would otherwise ask about each tool, and download a helper program.
  const kimchiEnv = { KIMCHI_PERMISSIONS: "yolo", KIMCHI_RTK_AUTO_INSTALL: "0" };
  // A real Atomic would start a Postgres that outlives the test. With none at this address, workflows run in memory.
  const atomicEnv = { DBOS_SYSTEM_DATABASE_URL: `postgresql://nobody@localhost/none?host=${home}` };
  const fullEnv = bareEnv(home, { ...atomicEnv, ...Object.fromEntries(offline), ...kimchiEnv, ...command.env, ...env });
  return { name: host.name, argv: command.argv, env: fullEnv, home, cwd, agentDir, extensions, model };
}
