import { expect } from "@playwright/test";
import { call, rounds } from "../stand-ins/model";
import { expectAccessible, test } from "./chat-page";

test("a spec is uploaded, its steps edited and confirmed, and a failed step retried from the Runs page", async ({
  page,
  chat,
  model,
}) => {
  const { plain } = model;
  model.plain = () => "1. Write <b>it</b>\n2. Burn it\n3. Check it";
  const givesUp = rounds(call("step_failed", { reason: "Nothing to check." }), "Sorry.");
  model.script = (request) => (request.said.startsWith("Step 2") ? givesUp(request) : "Done.");

  await page.goto("/automation");
  await expect(chat.button("Plan the steps")).toBeEnabled();
  const buffer = Buffer.from("\uFEFF# Café\r\nWrite a note.", "utf16le");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "spec.md", mimeType: "text/markdown", buffer });
  await expect(page.getByLabel("Spec")).toHaveValue("# Café\nWrite a note.");
  await page.reload();
  await expect(page.getByLabel("Spec")).toHaveValue("# Café\nWrite a note.");
  await chat.button("Plan the steps").click();
  await chat.button("Remove step 2").click();
  model.plain = plain;
  await expectAccessible(page);
  await chat.button("Confirm and run").click();
  await expect(page.getByText("Step 2: Nothing to check.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Steps" }).getByRole("listitem")).toContainText([
    "Write <b>it</b>",
    "Check it",
  ]);

  model.script = () => "All **well**.";
  await page.getByRole("link", { name: "Run details" }).click();
  await expect(page.getByRole("img", { name: "Failed" })).toBeVisible();
  await expectAccessible(page);
  await chat.button("Retry").click();
  await expect(page.getByText("Write the result")).toBeVisible();
  await page.getByRole("link", { name: "Open" }).click();
  await expect(page.getByRole("region", { name: "Result" }).locator("strong")).toHaveText("well");
});

test("research is turned on with a suggested topic, and its draft opens as a conversation", async ({
  page,
  chat,
  model,
  world,
}) => {
  const { plain } = model;
  model.plain = () => "1: Just what you need.";
  const name = "acme/autonomous-agent-framework";
  world.sites.repositories = [
    { id: 1, full_name: name, html_url: `https://github.test/${name}`, description: "![a](b)" },
  ];

  await page.goto("/console/heartbeat");
  await expect(page.getByRole("switch", { name: "Use X" })).toBeDisabled();
  await page.getByRole("switch", { name: "Use GitHub" }).click();
  await chat.button("autonomous agent framework").click();
  await expectAccessible(page);
  await chat.button("Save and turn on").click();
  await page.getByRole("switch", { name: "Use GitHub", checked: true }).click();
  await page.getByRole("switch", { name: "Use GitHub", checked: false }).waitFor();
  await chat.button("Run now: GitHub").click();
  await chat.button(`Start a conversation on ${name}`).click();
  await expect(chat.answers).toContainText(`I found ${name}.Just what you need.![a](b)`);
  await expect(chat.answers).toContainText("Found by the heartbeat");
  model.plain = plain;
});
