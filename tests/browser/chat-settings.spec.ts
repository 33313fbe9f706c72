import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { expectAccessible, test } from "./chat-page";

test("a model is added, tested, picked for a chat and removed", async ({ page, chat, model }) => {
  await page.goto("/account/models");
  await chat.button("Add a model").click();
  await page.getByLabel("Provider").selectOption("openai-compatible");
  await page.getByLabel("Base URL").fill(model.url);
  await page.getByLabel("API key").fill("sk-secret-0123456789-tail");
  await chat.button("Save and test").click();
  await page.getByRole("combobox", { name: "Model", exact: true }).selectOption("stand-in-large");
  await chat.button("Advanced").click();
  await page.getByLabel("Name", { exact: true }).fill("Large");
  await page.getByLabel("Input price").fill("0");
  await chat.button("Save").click();
  await expect(page.getByText("Give both prices, or neither.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Output price").fill("0");
  await chat.button("Save").click();
  await expect(page.getByText("stand-in-large · ••••tail")).toBeVisible();

  await page.getByRole("link", { name: "Agent", exact: true }).click();
  await page.getByRole("combobox", { name: "Model", exact: true }).selectOption("d");
  await chat.say("Hi");
  await expect(chat.answers).toContainText(/stand-in-large · \$0\.00$/);
  expect(model.requests[0].headers.authorization).toBe("Bearer sk-secret-0123456789-tail");

  await page.goto("/account/models");
  expect(await page.content()).not.toContain("sk-secret");
  await page.getByRole("button", { name: "Large" }).click();
  await chat.button("Remove this slot").click();
  await page.getByRole("button", { name: "Tap again" }).click();
  await expect(page.getByRole("listitem")).toHaveCount(3);
});

test("a setting is checked, saved and obeyed", async ({ page, chat, model, world }) => {
  await page.goto("/account/agent");
  const longest = page.getByLabel("Longest answer");
  await longest.fill("5");
  await longest.press("Enter");
  await expect(page.getByText("Not saved. Give a whole number from 256")).toBeVisible();
  await longest.fill("300");
  await longest.press("Enter");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await page.goto("/");
  await chat.say("Hi");
  await expect(chat.answers).toContainText("Hello.");
  expect(model.requests[0].body.max_tokens).toBe(300);
  await world.server.api("/api/settings", { method: "PATCH", json: { answerTokens: 8192 } });
});

for (const theme of ["dark", "light"]) {
  test(`every page is accessible in the ${theme} theme`, async ({ page, chat, model }) => {
    await page.goto("/account/agent");
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await page.getByLabel("Theme").selectOption(theme);
    for (const path of ["/account/agent", "/account/models", "/account/spending", "/account/audit", "/"]) {
      const html = await (await page.goto(path)).text();
      expect(html).toContain(`data-theme="${theme}"`);
      await page.getByRole("heading", { level: 1 }).waitFor();
      await expectAccessible(page);
    }

    const rich =
      "## Found\n\n- [x] a [link](https://example.com)\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```js\n// note\nconst a = 'b';\n```";
    model.script = rounds(call("read_file", { path: "missing.txt" }), rich);
    await chat.say("Show me everything");
    await page.getByRole("button", { name: "Read missing.txt" }).click();
    await expect(chat.answers.locator(".token").first()).toBeVisible();
    await expectAccessible(page);
  });
}
