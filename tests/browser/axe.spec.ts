import { expect, test } from "@playwright/test";
import { axeFindings } from "./axe";

test("the accessibility check reports what a page holds now, for all rules or the chosen ones", async ({
  page,
}) => {
  const faint = '<p style="color:#ccc">Faint</p>';
  await page.setContent(
    `<!doctype html><html lang="en"><title>Page</title><main><h1>Page</h1></main></html>`,
  );
  expect(await axeFindings(page)).toEqual([]);

  await page.locator("main").evaluate((main, html) => {
    main.insertAdjacentHTML("beforeend", html);
  }, `<button></button>${faint}`);
  expect(await axeFindings(page)).toEqual(["button-name: <button></button>", `color-contrast: ${faint}`]);
  expect(await axeFindings(page, ["color-contrast"])).toEqual([`color-contrast: ${faint}`]);
});
