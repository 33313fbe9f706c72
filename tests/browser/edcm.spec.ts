import { expect } from "@playwright/test";
import { setSettings } from "@/tests/support/configure";
import { expectAccessible, test } from "./chat-page";

const SHOUT = "WHY IS IT STILL BROKEN?!! This is useless!";

test("a mark on the answer says which directive fired and on what words, also after a reload", async ({
  page,
  chat,
}) => {
  await page.goto("/");
  await chat.say(SHOUT);
  await expect(chat.button("Corrected course")).toBeVisible();
  await chat.say("Good, thanks.");
  await expect(chat.answers.nth(1)).toContainText("Hello.");
  await page.reload();
  await expect(chat.button("Corrected course")).toHaveCount(1);
  await chat.button("Corrected course").click();
  const sheet = page.getByRole("dialog", { name: "Corrected course" });
  await expect(sheet).toContainText("Stay calm (INTENSITY_CALM)");
  await expect(sheet).toContainText("useless");
  await expectAccessible(page);

  await sheet.getByRole("link", { name: "Tune or turn off directives" }).click();
  await page
    .getByRole("button", { name: /^Stay calm.*Helped/ })
    .first()
    .click();
  await expect(page.getByText(/Heat \(INT\) was 1\.00.* with your next message/)).toBeVisible();
  await expectAccessible(page);
});

test("a pasted conversation is measured under the tab's own switches", async ({ page, chat, world }) => {
  await page.goto("/console/edcm");
  const pasted = page.getByRole("textbox", { name: "Conversation" });
  const report = page.getByRole("region", { name: "Report" });
  await pasted.fill("No names here");
  await chat.button("Measure").click();
  await expect(page.getByText("No speaker was found.")).toBeVisible();
  await expect(pasted).toHaveValue("No names here");

  await pasted.fill(`User: Is it up?\nAssistant: It is <b>not</b>, and I will look.\nUser: ${SHOUT}`);
  await page.getByRole("textbox", { name: /^Rules/ }).fill("At most 3 words\nBe kind");
  await chat.button("Measure").click();
  await expect(report).toContainText("would fire: Keep to your rules; Stay calm.");
  await expect(report).toContainText("It is <b>not</b>");
  await expect(report).toContainText("cannot check “Be kind”");
  await expectAccessible(page);

  await page.getByRole("switch", { name: /^Stay calm/ }).click();
  await expect(async () => {
    await chat.button("Measure").click();
    await expect(report).toContainText("would fire: Keep to your rules.", { timeout: 1000 });
  }).toPass();
  await setSettings(world.server, { intensityCalm: true });
});
