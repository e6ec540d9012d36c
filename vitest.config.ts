import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // Only there to end a hang. No test asserts a speed.
    testTimeout: 90_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
    // Most of a test is waiting.
    maxWorkers: 4,
  },
});
