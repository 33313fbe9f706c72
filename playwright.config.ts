import { defineConfig } from "@playwright/test";
import { findChromium } from "./tests/support/chromium";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  globalSetup: ["./tests/support/postgres.ts", "./tests/support/build.ts"],
  // Each worker starts a server of its own.
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 390, height: 844 },
    isMobile: true,
    hasTouch: true,
    // With no GPU, drawing a spinner takes a good part of a core.
    contextOptions: { reducedMotion: "reduce" },
    // Recording slows every test, and nobody opens a trace in CI.
    trace: process.env.CI ? "off" : { mode: "retain-on-failure", screenshots: false },
    launchOptions: {
      // A page lives for seconds, so optimising its code costs more than it saves.
      args: ["--js-flags=--max-lazy --no-opt --no-maglev --single-threaded-gc", "--num-raster-threads=1"],
      executablePath: findChromium(),
    },
  },
});
