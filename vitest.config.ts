import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const shortLived = fileURLToPath(new URL("test/support/short-lived.cjs", import.meta.url));

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // Only there to end a hang. No test asserts a speed.
    testTimeout: 90_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
    // Most of a test is waiting.
    maxWorkers: 6,
    // A process runs one file after another, so that it loads and compiles the library once. A test that changes
    // something for the whole process must therefore put it back.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(shortLived)}` },
  },
});
