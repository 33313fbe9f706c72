import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { query } from "@/tests/support/database";
import { expectAccessible, gate, test } from "./chat-page";

const systemOf = (model) => model.requests.at(-1).body.messages[0].content;

test.beforeEach(async ({ page, model }) => {
  model.script = ({ said }) => `Re: ${said}`;
  await page.goto("/");
});

test("an edit and a regeneration make versions to switch between", async ({ page, chat, model }) => {
  await chat.say("one");
  await expect(chat.answers).toContainText("Re: one");
  await chat.button("Edit").click();
  await page.getByLabel("Edited message").fill("uno");
  await expectAccessible(page);
  await chat.button("Send edit").click();
  await expect(chat.questions).toHaveText("uno2/2");

  model.script = () => "Another take";
  await chat.button("Regenerate").click();
  await expect(chat.answers).toContainText("Another take2/2");
  await expectAccessible(page);
  await chat.answers.getByLabel("Previous version").click();
  await expect(chat.answers).toContainText("Re: uno1/2");
  await chat.questions.getByLabel("Previous version").click();
  await expect(page.getByRole("group", { name: "Version 1 of 2" })).toBeFocused();
  await page.reload();
  await expect(page.getByRole("article")).toHaveText(["one1/2", /^Re: one/]);
  expect(model.requests).toHaveLength(3);
});

test("a message waits behind an approval, which keeps the keyboard's focus", async ({
  page,
  chat,
  model,
}) => {
  const work = rounds(call("run_command", { command: "true", hosts: ["example.test"] }), "Left it.");
  model.script = (request) => (request.said === "work" ? work(request) : "Now the other.");
  await chat.say("work");
  await expect(chat.button("Deny")).toBeVisible();
  await chat.box.fill("later");
  await chat.button("Wait its turn").click();
  await expectAccessible(page);
  const accepted = page.waitForResponse("**/api/chat");
  await chat.button("Send").click();
  await accepted;
  await page.reload();
  await expect(chat.questions.last()).toContainText("Waits until the agent has finished");

  await chat.button("Take back").click();
  await expect(chat.box).toHaveValue("later");
  await expect(chat.questions).toHaveCount(1);
  await chat.button("Wait its turn").click();
  const again = page.waitForResponse("**/api/chat");
  await chat.button("Send").click();
  await again;

  await chat.button("Deny").press("Enter");
  await expect(page.getByRole("article")).toHaveText(["work", /Left it\./, "later", /^Now the other\./]);
  await expect(chat.answers.first()).toBeFocused();
});

test("a call that a new message overtook reads as not run, not as failed", async ({ page, chat, model }) => {
  const { open, opened } = gate();
  const work = { text: "On it.", hold: opened, ...call("run_command", { command: "true" }) };
  model.script = ({ said }) => (said === "work" ? work : "Changed course.");
  await chat.say("work");
  await expect(chat.answers).toContainText("On it.");
  const accepted = page.waitForResponse("**/api/chat");
  await chat.say("other");
  await accepted;
  open();
  await expect(chat.answers.last()).toContainText("Changed course.");
  await expect(chat.button("Not run Run true")).toBeVisible();
  await page.reload();
  await expect(chat.button("Not run Run true")).toBeVisible();
});

test("a rule is pinned, marked, listed beside the meter, and unpinned", async ({ page, chat, model }) => {
  const sent = page.waitForRequest("**/api/chat");
  await chat.say("From now on, answer in French.");
  expect((await sent).postDataJSON()).not.toHaveProperty("slot");
  await chat.button("Rule pinned").click();
  await page.getByLabel("New rule").fill("Be <b>brief</b>.");
  await chat.button("Pin").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/French/, "Be <b>brief</b>."]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Unpin: From now on" }).click();
  await chat.button("Close").click();
  await expect(chat.button("Rule pinned")).toBeHidden();

  await chat.say("Use metric units.");
  await expect(chat.answers).toHaveCount(2);
  await chat.button("Pin as a rule").last().click();
  await expect(chat.button("Rule pinned")).toBeVisible();
  await chat.say("Go on");
  await expect(chat.answers.last()).toContainText("Re: Go on");
  expect(systemOf(model).match(/French|<b>brief|metric/g)).toEqual(["<b>brief", "metric"]);
});

test("the meter opens on the summary and the tokens saved, and a spent budget links to Spending", async ({
  page,
  chat,
  model,
  world,
}) => {
  const usage = {
    prompt_tokens: 49_990,
    completion_tokens: 10,
    prompt_tokens_details: { cached_tokens: 1200 },
  };
  model.script = () => ({ text: "Done.", usage });
  await chat.say("Hi");
  await expect(chat.answers).toContainText("1.2K tokens saved");
  await query(
    world.server.databaseUrl,
    `insert into entries (conversation_id, user_id, id, parent_id, role, parts)
     select id, user_id, 'summary/' || head_id, head_id, 'summary', '[{"type":"text","text":"They said hello."}]'
     from conversations where id = '${page.url().split("/").at(-1)}'`,
  );
  await chat.button("Context: 25% full").click();
  await expect(page.getByRole("dialog")).toContainText(
    /50,000 of 200,000.*1,200 tokens saved.*They said hello/,
  );
  await expectAccessible(page);
  await chat.button("Close").click();

  const limit = (monthlyUsd) => world.server.api("/api/budget", { method: "PUT", json: { monthlyUsd } });
  await limit(0);
  await chat.button("Regenerate").click();
  await expect(page.getByRole("link", { name: "Open Spending" }))
    .toHaveAttribute("href", "/account/spending")
    .finally(() => limit(25));
  await expect(chat.answers).toContainText("Done.");
});

test("a project is made, furnished, talked in, left and deleted", async ({ page, chat, model }) => {
  await chat.button("Conversations").click();
  await page.getByRole("link", { name: "Projects" }).click();
  await chat.button("New project").click();
  await page.getByLabel("Name").fill("Garden");
  await page.getByLabel("Instructions").fill("Use Latin plant names.");
  await chat.button("Create").click();
  await expect(page.getByRole("heading", { name: "Garden" })).toBeVisible();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "beds.txt", mimeType: "text/plain", buffer: Buffer.from("Roses") });
  await expect(page.getByRole("link", { name: "beds.txt" })).toBeVisible();
  await chat.button("Edit").click();
  await page.getByLabel("Name").fill("Allotment");
  await chat.button("Save").click();
  await expect(page.getByRole("heading", { name: "Allotment" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "New chat in this project" }).click();
  await chat.say("What grows?");
  await expect(chat.answers).toContainText("Re: What grows?");
  expect(systemOf(model)).toContain("Use Latin plant names.");
  const address = page.url();
  for (const target of ["No project", "Allotment"]) {
    await chat.button("More").click();
    await chat.button("Move to a project").click();
    await chat.button(target).click();
    await expect(page.getByRole("link", { name: "Project: Allotment" })).toBeVisible({
      visible: target === "Allotment",
    });
  }

  await page.getByRole("link", { name: "Project: Allotment" }).click();
  await expect(page.getByRole("region", { name: "Conversations" }).getByRole("listitem")).toHaveCount(1);
  await chat.button("Delete project").click();
  await chat.button("Delete").click();
  await expect(page.getByText("No projects yet")).toBeVisible();
  await page.goto(address);
  await expect(chat.answers).toContainText("Re: What grows?");
});
