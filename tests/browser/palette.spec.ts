import { expect } from "@playwright/test";
import { openChat } from "@/tests/support/chat";
import { expectAccessible, test } from "./chat-page";

const fieldOn = (page) => page.getByRole("combobox", { name: "Page, setting or conversation" });

test("by touch, the palette finds a conversation by its title", async ({ page, chat, world }) => {
  const stored = openChat(world.server);
  await stored.say("Hi");
  await world.server.api(`/api/chat/${stored.id}`, {
    method: "PATCH",
    json: { title: "Über <b>Zürich</b>" },
  });
  await page.goto("/");
  await chat.box.fill("Unsent");
  await expect(chat.button("Send")).toBeEnabled();
  await chat.button("Go to").tap();
  await expect(page.getByRole("group", { name: "Recent conversations" })).toContainText("Über <b>Zürich</b>");
  await expectAccessible(page);
  await fieldOn(page).fill("zür über");
  await page.getByRole("group", { name: "Conversations", exact: true }).getByRole("option").tap();
  await expect(page).toHaveURL(`/c/${stored.id}`);
  await expect(fieldOn(page)).toBeHidden();
});

test.describe("with a keyboard", () => {
  test.use({ viewport: { width: 1280, height: 800 }, isMobile: false, hasTouch: false });

  test("the palette reaches pages, settings and commands, and gives the focus back", async ({
    page,
    chat,
  }) => {
    const field = fieldOn(page);
    const active = page.getByRole("option", { selected: true }).and(page.locator("dialog *"));
    async function go(words) {
      await page.keyboard.press("Control+k");
      await page.keyboard.type(words);
      await page.keyboard.press("Enter");
      await expect(field).toBeHidden();
    }
    await page.goto("/");
    await expect(chat.box).toBeFocused();

    await go("theme light");
    await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
    await expect(chat.box).toBeFocused();
    await expect(chat.box).toHaveValue("");

    await page.keyboard.press("Control+k");
    await expect(active).toHaveText("New chat");
    await page.keyboard.press("ArrowUp");
    await expect(active).toContainText("Emergency stop");
    await expect(active).toBeInViewport();
    await expect(field).toHaveAttribute("aria-activedescendant", await active.getAttribute("id"));
    await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    await field.dispatchEvent("keydown", { key: "ArrowDown", isComposing: true });
    await expect(active).toContainText("Emergency stop");
    await page.keyboard.press("Escape");
    await expect(chat.box).toBeFocused();

    await go("heartbeat");
    await expect(page).toHaveURL("/console/heartbeat");
    await go("banditDecay");
    await expect(page).toHaveURL("/console/system?setting=banditDecay");
    await expect(page.locator("#bandit :focus")).toBeInViewport();
    await go("longest answer");
    await expect(page.getByLabel("Longest answer")).toBeFocused();
    await expect(page.getByLabel("Theme")).toHaveValue("light");
    await go("qzx & co");
    await expect(page).toHaveURL("/search?q=qzx+%26+co");
  });

  test("Tab skips to the content and the navigation, and is not caught by an editor", async ({ page }) => {
    await page.goto("/console/tools/custom/new");
    const editor = page.getByRole("textbox", { name: "Arguments" });
    await expect(editor).toBeVisible();
    const skip = page.getByRole("button", { name: "Skip to content" });
    await expect(skip).not.toBeInViewport();
    await skip.focus();
    await expect(skip).toBeInViewport();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await expect(page.locator("main :focus")).toBeVisible();

    await page.getByLabel("Description").press("Tab");
    await expect(editor).toBeFocused();
    await page.keyboard.press("Tab");
    await expect(page.getByLabel("Kind")).toBeFocused();
    await editor.click();
    await page.keyboard.press("Tab");
    await expect(editor).toBeFocused();

    await page.getByRole("button", { name: "Skip to navigation" }).press("Enter");
    await page.keyboard.press("Tab");
    await expect(page.getByRole("navigation", { name: "Main" }).getByRole("link").first()).toBeFocused();
  });
});
