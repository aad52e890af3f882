import { globSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { defineConfig } from "vitest/config";

const ROOT = import.meta.dirname;

/** The tests that run on Windows. All others need a Unix shell, a Unix socket or signals. */
const ON_WINDOWS = [
  "windows/*",
  "status/*",
  "herdr/{alerts,labels,model,release,sidebar}",
  "host/{built-in,bus,compaction,dialogs,failures,neighbours.model,settling,tasks,workflows}",
];

const patterns = (process.platform === "win32" ? ON_WINDOWS : ["**/*"]).map((name) => `test/${name}.test.ts`);
const files = globSync(patterns, { cwd: ROOT }).map((file) => file.replaceAll(sep, "/"));

/** A file is fast if it runs on fake timers, as the fake host does, or imports neither Node nor a test helper. */
function isFast(file: string): boolean {
  const source = readFileSync(join(ROOT, file), "utf8");
  return /useFakeTimers|\/fake-host\.ts"/.test(source) || !/from "(node:|\.\/|.*\/support\/)/.test(source);
}

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: "fast", include: files.filter(isFast), setupFiles: ["test/support/mock-socket.ts"] },
      },
      { extends: true, test: { name: "slow", include: files.filter((file) => !isFast(file)) } },
    ],
    alias: { "@bastani/atomic": join(ROOT, "test/support/fake-atomic.ts") },
    setupFiles: ["test/support/guard.ts"],
    // Real hosts start slowly on a busy machine. These limits only end a test that has already failed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Most of the suite waits on other processes, so more workers than cores pays off.
    maxWorkers: 6,
    unstubEnvs: true,
    restoreMocks: true,
  },
});
