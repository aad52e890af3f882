import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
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
