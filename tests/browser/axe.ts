import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "@playwright/test";

const require = createRequire(import.meta.url);
const SOURCE = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

/**
 * What axe finds wrong in the page, a line for each rule. Its Playwright wrapper would load axe anew
 * for each check and send back every node that passed, which takes longer than the check.
 */
export async function axeFindings(page, onlyRules = undefined) {
  // Next streams a page's title, which may come after its content, and takes it away for a moment at each refresh.
  await expect(page).toHaveTitle(/\S/);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(SOURCE);
  return page.evaluate(async (runOnly) => {
    const rules = { "document-title": { enabled: false } };
    const { violations } = await window.axe.run({
      resultTypes: ["violations"],
      ...(runOnly ? { runOnly } : { rules }),
    });
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
  }, onlyRules);
}
