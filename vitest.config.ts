import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 30_000, hookTimeout: 120_000 };
const resolve = { alias: { "@": import.meta.dirname } };

export default defineConfig({
  resolve,
  test: {
    globalSetup: "tests/support/postgres.ts",
    // Most tests wait on a lease or a process, so two run well even on two cores.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        resolve,
        test: {
          ...timeouts,
          name: "unit",
          include: ["**/*.test.{ts,tsx}"],
          exclude: ["**/node_modules", ".next", ".cache", "tests/*.test.ts"],
        },
      },
      {
        resolve,
        test: {
          ...timeouts,
          name: "server",
          include: ["tests/*.test.ts"],
          globalSetup: "tests/support/build.ts",
        },
      },
    ],
  },
});
