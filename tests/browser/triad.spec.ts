import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat } from "@/tests/support/chat";
import { setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { forgetRhythm, refusedCalls, settleRhythm } from "@/tests/support/rhythm";
import { expectAccessible, test } from "./chat-page";

// The server is shared with the other files.
async function resetTriad({ world: { server } }) {
  await setSettings(server, { psiMode: "operational", omegaMode: "active" });
  const keys = ["psi", "omega", "goals", "completedGoals"];
  await query(server.databaseUrl, "delete from engine_states where key = any($1)", [keys]);
  await forgetRhythm(server);
}
test.beforeEach(resetTriad);
test.afterEach(resetTriad);

test("goals are added, reach the model, and are completed and removed", async ({
  page,
  chat,
  model,
  world,
}) => {
  const words = "Mend the <b>roof</b>";
  const add = async () => {
    await page.getByLabel("New goal").fill(words);
    await page.getByLabel("Priority").selectOption("9");
    await chat.button("Add goal").click();
  };
  await page.goto("/console/omega");
  await add();
  await expect(page.getByRole("list", { name: "Open goals" })).toContainText(`${words}Priority 9`);
  await add();
  await expect(page.getByText("That goal is open already")).toBeVisible();
  await expect(page.getByLabel("New goal")).toHaveValue(words);
  await expectAccessible(page);
  await openChat(world.server).say("Hi");
  expect(JSON.stringify(model.requests[0].body.messages)).toContain(words);

  await page.getByRole("radio", { name: /^Passive/ }).check();
  await expect(page.getByText("the agent is not told of them")).toBeVisible();
  await chat.button(`Complete: ${words}`).click();
  await expect(page.getByRole("list", { name: "Completed goals" })).toContainText(words);
  await chat.button(`Remove: ${words}`).click();
  await chat.button("Remove").click();
  await expect(page.getByText(words)).toHaveCount(0);
});

test("a boost shuts Ψ's gate, and guarded mode makes the chat ask", async ({ page, chat, model }) => {
  await page.goto("/console/psi");
  await chat.button("Boost").click();
  await page.getByRole("combobox", { name: "Dimension" }).selectOption("Confidence");
  await page.getByLabel("Amount").selectOption("-0.5");
  await expectAccessible(page);
  await chat.button("Apply").click();
  await expect(page.getByText("Short of Confidence")).toBeVisible();
  await page.getByRole("radio", { name: /^Guarded/ }).check();
  await expect(page.getByText("+0.3 from the mode")).toBeVisible();

  model.script = rounds(call("write_file", { path: "a.txt", content: "A" }), "Written.");
  await page.goto("/");
  await chat.say("Write it");
  await expect(page.getByText("The agent is in guarded mode")).toBeVisible();
  await chat.button("Allow once").click();
  await expect(chat.answers).toContainText("Written.");
  await page.goto("/console/psi");
  await expect(page.getByRole("img", { name: /ring of 53 nodes/ })).toBeVisible();
  await expectAccessible(page);
});

test("S17 keeps its mode and a copy, syncs each beat, and clears a break", async ({
  page,
  chat,
  model,
  world: { server },
}) => {
  const state = async () => (await server.api("/api/subcore/state")).json();
  const copyKey = () =>
    page.evaluate(() => Object.keys(localStorage).find((key) => key.startsWith("a0p-s17-copy")));
  // As on a plain-HTTP address.
  await page.addInitScript(() => Object.defineProperty(crypto, "subtle", { value: undefined }));
  await page.clock.install();
  await state();
  await settleRhythm(server);
  await page.goto("/console/s17");
  await expect(page.getByText("copy was synced")).toBeVisible();
  await expect(page.getByRole("heading", { name: "No break in the rhythm" })).toBeVisible();

  model.script = rounds(refusedCalls(server, 12), "Refused.");
  await openChat(server).say("Go");
  await page.clock.fastForward(30_000);
  await expect(page.getByRole("heading", { name: "Rhythm break" })).toBeVisible();
  await expect(page.getByText("had fallen behind")).toBeVisible();
  await expectAccessible(page);
  await chat.button("Refresh").click();
  await expect.poll(async () => (await state()).phone.tensionField[9]).toBeGreaterThan(1);

  await chat.button("Shape (parallel)").click();
  await page.evaluate((key) => localStorage.setItem(key, '{"seeds":'), await copyKey());
  await page.reload();
  await expect(page.getByRole("list", { name: "Active seeds" })).toContainText("Refusals");
  await expect(page.getByText("copy was synced")).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem("a0p-s17-mode"))).toBe("parallel");
  await expectAccessible(page);

  await chat.button("It is fine: clear it").click();
  await expect(page.getByText("The last break, of refusals")).toBeVisible();
  await page.context().setOffline(true);
  await chat.button("Refresh").click();
  await expect(page.getByText("Not synced.")).toBeVisible();
});
