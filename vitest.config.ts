import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** The other tests need a Unix shell, a Unix socket or signals. */
const ON_WINDOWS = [
  "windows/*",
  "status/*",
  "herdr/{alerts,labels,model,release,sidebar}",
  "host/{built-in,bus,compaction,dialogs,failures,neighbours.model,settling,tasks,workflows}",
  "freebuff/turns",
];

export default defineConfig({
  test: {
    include: (process.platform === "win32" ? ON_WINDOWS : ["**/*"]).map((name) => `test/${name}.test.ts`),
    alias: { "@bastani/atomic": fileURLToPath(new URL("test/support/fake-atomic.ts", import.meta.url)) },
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
