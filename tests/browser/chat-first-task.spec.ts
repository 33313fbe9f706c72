import { expect, test } from "@playwright/test";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { startWebSite } from "@/tests/stand-ins/web-site";
import { startServer } from "@/tests/support/server";
import { chatOn, expectAccessible, gate } from "./chat-page";

const KEY = "sk-stand-in-0123456789";
let model;
let site;
let server;

test.beforeAll(async () => {
  model = await startModel(undefined, { apiKey: KEY });
  site = await startWebSite((_request, response) => response.end("All systems normal"));
  server = await startServer({ owner: false, env: { A0P_ALLOW_HOSTS: site.host } });
});

test.afterAll(() => Promise.all([server.stop(), model.stop(), site.close()]));

test("from the first start to a three-tool task, with a reload, an approval and a Stop", async ({ page }) => {
  const chat = chatOn(page);

  await test.step("set up the owner", async () => {
    await page.goto(server.setupUrl);
    await page.getByLabel("Email").fill("owner@example.com");
    await page.getByLabel("Password", { exact: true }).fill("a long enough password");
    await page.getByRole("button", { name: "Create" }).click();
  });

  await test.step("paste a wrong key, then the right one", async () => {
    await expect(page.getByRole("radio", { name: "Gemini" })).toBeChecked();
    await expectAccessible(page);
    async function tryWrongKey() {
      await page.getByRole("radio", { name: "Another" }).check();
      await page.getByLabel("Provider").selectOption("openai-compatible");
      await page.getByLabel("Base URL").fill(model.url);
      await page.getByLabel("Model", { exact: true }).fill("stand-in");
      await chat.button("Advanced").click();
      await page.getByLabel("API key").fill("sk-wrong");
      await page.getByLabel("API key").press("Enter");
      await expect(page.getByText("did not accept its API key")).toBeInViewport({ ratio: 1 });
    }
    await tryWrongKey();
    // The key that failed is not kept, so the form comes back.
    await page.reload();
    await expect(page.getByRole("radio", { name: "Gemini" })).toBeChecked();
    await page.waitForLoadState("networkidle");
    await tryWrongKey();
    await page.getByLabel("API key").fill(` ${KEY} `);
    await chat.button("Connect").click();
    await expect(chat.box).toBeVisible();
  });

  const command = `curl -sS ${site.url}/ >> status.txt`;
  const midAnswer = gate();
  model.script = rounds(
    {
      ...call("write_file", { path: "status.txt", content: "Status: " }),
      text: "First a file,",
      hold: midAnswer.opened,
      rest: " then the site.",
    },
    call("run_command", { command, hosts: [site.host] }),
    call("read_file", { path: "status.txt" }),
    ({ results }) => `The file says: **${results.at(-1).trim()}**`,
  );

  await test.step("reload in mid-answer", async () => {
    await chat.say("Save the site's status to a file, and read it back");
    await expect(chat.answers).toHaveText(/does not know the price.*First a file,$/s);
    await expect(page).toHaveURL(/\/c\/[\w-]+$/);
    await page.reload();
    await expect(chat.answers).toHaveText(/does not know the price.*First a file,$/s);
    midAnswer.open();
    await expect(chat.answers.getByText("First a file, then the site.", { exact: true })).toBeVisible();
  });

  await test.step("approve the command", async () => {
    const card = page.getByRole("region", { name: "Approval needed" });
    await expect(card.getByText(command, { exact: true })).toBeVisible();
    await expect(card.getByRole("button", { name: `Always allow ${site.host}` })).toBeVisible();
    await expectAccessible(page);
    expect(site.requests).toHaveLength(0);
    await chat.button("Allow once").click();
    await expect(chat.answers.locator("strong")).toHaveText("Status: All systems normal");
    await expect(chat.answers.getByRole("img", { name: "Done" })).toHaveCount(3);
    await expect(chat.answers).toContainText("stand-in · price unknown");
    await expect(page.getByRole("heading", { name: "A short title" })).toBeVisible();
    expect(site.requests).toHaveLength(1);
    expect(model.requests).toHaveLength(4);
  });

  await test.step("stop the next answer, after a reload", async () => {
    model.script = () => ({ text: "This would never end", breaks: "hang" });
    await chat.say("Go on for ever");
    await expect(chat.answers.last()).toHaveText("This would never end");
    await page.reload();
    await chat.button("Stop").click();
    await expect(chat.answers.last()).toContainText(/This would never end.*Stopped/);
    await expect(chat.button("Stop")).toBeHidden();
    await expect(chat.questions).toHaveCount(2);
  });

  await test.step("find it all on an intact chain", async () => {
    await page.goto(`${server.url}/account/audit`);
    await expect(page.getByText("You allowed run_command")).toBeVisible();
    await chat.button("Verify").click();
    await expect(page.getByText("The chain is intact.")).toBeVisible();
  });
});
