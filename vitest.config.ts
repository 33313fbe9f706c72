import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const common = {
  testTimeout: 90_000,
  hookTimeout: 120_000,
  // A worker loads the app once, not once a file, so a test must undo what it stubs.
  isolate: false,
  // Each project has a compiler of its own, and this lets one take what the other has compiled.
  experimental: { fsModuleCache: true },
};
const resolve = { alias: { "@": import.meta.dirname } };

export default defineConfig({
  resolve,
  test: {
    globalSetup: "tests/support/postgres.ts",
    // Many tests wait on a lease or a process, so three run well even on two cores.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    maxConcurrency: 32,
    projects: [
      {
        resolve,
        test: {
          ...common,
          name: "unit",
          include: ["**/*.test.{ts,tsx}"],
          exclude: ["**/node_modules", ".next", ".cache", "tests/*.test.ts"],
        },
      },
      {
        resolve,
        test: {
          ...common,
          name: "server",
          include: ["tests/*.test.ts"],
          globalSetup: "tests/support/build.ts",
        },
      },
    ],
  },
});
