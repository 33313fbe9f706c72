import { expect } from "@playwright/test";
import { CONSOLE_TABS } from "@/components/console/tabs";
import { THEME_COOKIE } from "@/components/theme/theme";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat } from "@/tests/support/chat";
import { addSlot, setSettings } from "@/tests/support/configure";
import { expectAccessible, test } from "./chat-page";

const LONG_NAME = `${"unbroken".repeat(12)}<b>.md`;

const settingOf = async ({ server }, wanted) =>
  (await (await server.api("/api/settings")).json()).settings.find(({ name }) => name === wanted).value;

const sidewaysScrollers = (page) =>
  page
    .locator("html, main, nav")
    .evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map(({ tagName }) => tagName),
    );

test.describe("at 360 px", () => {
  test.use({ viewport: { width: 360, height: 740 } });

  test("every tab has its address and its sentence, passes axe in both themes, and does not scroll sideways", async ({
    page,
    world,
    model,
    chat: _,
  }) => {
    test.slow();
    model.script = rounds(
      call("write_file", { path: LONG_NAME, content: "x" }),
      call("set_goal", { description: LONG_NAME, priority: 5 }),
      "Done.",
    );
    await openChat(world.server).say(`Write ${LONG_NAME}`);

    await page.context().addCookies([{ name: THEME_COOKIE, value: "system", url: world.server.url }]);
    await page.goto("/console");
    const tabs = page.getByRole("navigation", { name: "Console" });
    for (const [key, { group, label, purpose }] of Object.entries(CONSOLE_TABS)) {
      const link = tabs.getByRole("link", { name: label, exact: true });
      if (!(await link.isVisible())) await tabs.getByRole("link", { name: `${group} group` }).click();
      await link.click();
      await expect(page).toHaveURL(`/console/${key}`);
      await expect(page.getByText(purpose)).toBeVisible();
      await expect(page).toHaveTitle(new RegExp(label));
      if (key === "api") await expect(page.getByText("/api/edcm/evaluate")).toBeVisible();
      await page.emulateMedia({ colorScheme: "dark" });
      await expectAccessible(page);
      await page.emulateMedia({ colorScheme: "light" });
      await expectAccessible(page, ["color-contrast"]);
      expect([key, await sidewaysScrollers(page)]).toEqual([key, []]);
    }
    const { open } = await (await world.server.api("/api/omega/goals")).json();
    for (const { id } of open) await world.server.api(`/api/omega/goals/${id}`, { method: "DELETE" });
  });
});

test("a thumb is kept, and teaches the Auto model", async ({ page, world, model, chat }) => {
  await addSlot(world.server, "b", model);
  await world.server.api("/api/bandit", { method: "DELETE" });
  await page.goto("/");
  await page.getByLabel("Model", { exact: true }).selectOption("auto");
  await chat.say("Hello");
  await chat.button("Good answer").click();
  await expect.poll(async () => (await (await world.server.api("/api/bandit")).json()).rewards).toEqual([1]);
  await page.reload();
  await expect(chat.button("Good answer")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue("auto");
  await expectAccessible(page);

  await page.goto("/console/bandit");
  const models = page.getByRole("region", { name: "Models" });
  await expect(models.getByText(/Reward 0.5[23] · 1 try/)).toBeVisible();
  await models.getByRole("switch", { name: "b (slot b)" }).click();
  await expect.poll(() => settingOf(world, "modelArmsOff")).toEqual(["b"]);
  await setSettings(world.server, { modelArmsOff: [] });
  await world.server.api("/api/agent/slots/b", { method: "DELETE" });
});

test("the System tab's switches and sliders are saved", async ({ page, world, chat: _ }) => {
  await page.goto("/console/system");
  await page.getByRole("button", { name: /settings for Learn which/ }).click();
  await page.getByRole("slider", { name: "Curiosity (C)" }).fill("0.25");
  await expect.poll(() => settingOf(world, "banditExploration")).toBe(0.25);
  await expect(page.getByRole("switch", { name: "Custom tools" })).toBeChecked();
  await expectAccessible(page);

  await page.getByRole("switch", { name: /Learn which choices/ }).click();
  await expect.poll(() => settingOf(world, "bandit")).toBe(false);
  await page.goto("/console/bandit");
  await expect(page.getByText("The bandit is off")).toBeVisible();
  await setSettings(world.server, { bandit: true, banditExploration: Math.SQRT2 });
});

test("the log is searched, and follows what happens", async ({ page, world, model, chat: _ }) => {
  const write = (path) => {
    model.script = rounds(call("write_file", { path, content: "x" }), "Done.");
    return openChat(world.server).say("Write it");
  };
  await write("tailed-first.md");
  await page.goto("/console/logs");
  await page.getByLabel("Stream", { exact: true }).selectOption("sentinel");
  await expect(page).toHaveURL(/stream=sentinel/);
  await page.getByRole("searchbox").fill("TAILED-");
  const entries = page.getByRole("list", { name: "Entries, newest first" }).getByRole("button");
  await expect(page).toHaveURL(/q=TAILED-/);
  await expect(entries).toHaveText([/tailed-first/]);

  await write("tailed-second.md");
  await expect(entries).toHaveText([/tailed-second/, /tailed-first/]);
  await entries.first().click();
  await expect(page.getByRole("link", { name: "Open the conversation" })).toBeVisible();
  // The browser would leave this page's bearer token off a download.
  const file = await page.request.get(
    await page.getByRole("link", { name: "Whole stream" }).getAttribute("href"),
  );
  expect(file.headers()["content-disposition"]).toContain("sentinel-memory.jsonl");
  expect(await file.text()).toMatch(/tailed-first.*\n.*tailed-second/);
});

test("a page that was left open undoes nothing, and catches up", async ({ page, world, chat: _ }) => {
  await page.goto("/console/bandit");
  await setSettings(world.server, { ptcaArmsOff: ["deep_solve"] });
  await page.getByRole("switch", { name: "One exchange" }).click();
  await expect(page.getByRole("switch", { name: "Ten exchanges" })).not.toBeChecked();
  expect(await settingOf(world, "ptcaArmsOff")).toEqual(["deep_solve", "standard"]);

  await page.goto("/console/context");
  const instructions = page.getByRole("textbox", { name: "Your instructions" });
  await instructions.fill("Be brief.");
  await instructions.blur();
  await expect(page.getByText("Saved")).toBeVisible();
  await setSettings(world.server, { instructions: "Be kind." });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(instructions).toHaveValue("Be kind.");
  await setSettings(world.server, { ptcaArmsOff: [], instructions: "" });
});

test("with no server, a tab stays and says so", async ({ page, context, chat: _ }) => {
  await page.goto("/console/logs");
  await page.getByRole("switch", { name: "Live" }).click();
  await context.setOffline(true);
  await page.getByRole("searchbox").fill("anything");
  await expect(page.getByText("cannot be reached")).toBeVisible();
  await expect(page).toHaveURL("/console/logs");

  await context.setOffline(false);
  await page.goto("/console/workflow");
  await context.setOffline(true);
  await expect(page.getByText("may be out of date")).toBeVisible();
  await context.setOffline(false);
  await expect(page.getByText("may be out of date")).toBeHidden();
});
