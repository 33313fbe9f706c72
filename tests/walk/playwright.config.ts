import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config";

export default defineConfig({
  testMatch: "*.walk.ts",
  globalSetup: "../support/build.ts",
  outputDir: "../../.cache/walk",
  timeout: 0,
  expect: browserTests.expect,
  reporter: "list",
  use: { ...browserTests.use, isMobile: false, hasTouch: false, trace: "off", actionTimeout: 30_000 },
});
