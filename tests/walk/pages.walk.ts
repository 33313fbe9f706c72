import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { furnish, signUp, startDemo } from "./demo";
import { inspect } from "./inspect";

const patternsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith("page.tsx"))
    .map((file) => `/${file.replace(/\(\w+\)\//g, "").replace(/\/?page\.tsx$/, "")}`)
    .sort();

const PAGES = patternsIn("app/(app)");
const WITHOUT_ID = PAGES.filter((pattern) => !pattern.includes("["));
const ONLY = new RegExp(process.env.PAGES ?? "");

const patternOf = (path) =>
  [...WITHOUT_ID, ...PAGES].find((pattern) =>
    new RegExp(`^${pattern.replace(/\[\w+\]/g, "[^/]+")}$`).test(path),
  );

test("every page, empty and in use", async ({ page }, { outputDir }) => {
  const demo = await startDemo();
  let errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  async function visit(state, paths) {
    for (const path of paths.filter((each) => ONLY.test(each))) {
      errors = [];
      await page.goto(new URL(path, demo.url).href);
      await expect(page.locator("h1").first()).toBeAttached();
      await page.waitForLoadState("networkidle", { timeout: 3000 }).catch(() => {});
      const name = (patternOf(path) ?? new URL(page.url()).pathname)
        .replace(/[[\]]/g, "")
        .replaceAll("/", "_");
      const findings = await inspect(page, (view) => `${outputDir}/${state}/${view}/${name}.png`);
      expect.soft([...findings, ...errors], `${state} ${path}`).toEqual([]);
    }
  }

  try {
    await visit("public", [demo.setupUrl]);
    await signUp(page, demo);
    await visit("empty", WITHOUT_ID);
    const { paths } = await furnish(page, demo);
    expect.soft([...WITHOUT_ID, ...paths.map(patternOf)].sort()).toEqual(PAGES);
    await visit("used", [...paths, ...WITHOUT_ID]);
    await page.context().clearCookies();
    await visit("public", [...patternsIn("app/(auth)").filter((path) => path !== "/setup"), "/welcome"]);
  } finally {
    await demo.stop();
  }
});
