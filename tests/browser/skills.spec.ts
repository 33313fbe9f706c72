import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { query } from "@/tests/support/database";
import { lastPrompt, skillText } from "@/tests/support/skills";
import { expectAccessible, test } from "./chat-page";

// The server is shared with the other files.
test.afterEach(({ world: { server } }) =>
  query(
    server.databaseUrl,
    "delete from skills; delete from traits; delete from engine_states where key in ('skillsStamp', 'traits')",
  ),
);

test("a folder is imported, and a skill is read, approved, called and edited", async ({
  page,
  chat,
  model,
}, info) => {
  const files = {
    "home/tea/SKILL.md": skillText("tea", "Brews <b>tea</b>.", "Boil.<!-- unseen -->\u202e\nPour."),
    "home/tea/scripts/brew.sh": "echo brewed",
    "home/bare/SKILL.md": "# Bare",
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(info.outputPath("skills", path)), { recursive: true });
    writeFileSync(info.outputPath("skills", path), content);
  }
  await page.goto("/account/skills", { waitUntil: "networkidle" });
  await page.locator("input[webkitdirectory]").setInputFiles(info.outputPath("skills"));
  await expect(page.getByText("Imported 1 new skill")).toBeVisible();
  await expect(
    page.getByText("skills/home/bare/SKILL.md was not imported. It has no front matter"),
  ).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: /Brews <b>tea/ }).click();
  await expect(page.getByRole("region", { name: "Its whole text" })).toContainText("<!-- unseen -->U+202E");
  await chat.button("scripts/brew.sh").click();
  await expect(page.getByText("echo brewed")).toBeVisible();
  await expectAccessible(page);
  await chat.button("Approve version 1").click();
  await expect(chat.button("Deprecate")).toBeVisible();

  await page.goto("/");
  await chat.box.fill("/t");
  await expect(page.getByRole("list", { name: "Skills" })).toContainText("/tea");
  await chat.box.press("Tab");
  await expect(chat.box).toHaveValue("/tea ");
  await chat.button("Send").click();
  await page.getByRole("link", { name: "Used the skill tea" }).click();
  expect(lastPrompt(model)).toContain("Pour.");

  await page.getByRole("link", { name: "Edit" }).click();
  await page.getByLabel("Instructions").fill("Steep.\nPour.");
  await chat.button("Save and review").click();
  await expect(page.locator("ins")).toContainText("Steep.");
  await expect(page.locator("del")).toContainText("Boil.");
  await chat.button("Delete this version").click();
  await chat.button("Delete").click();
  await expect(page.getByRole("heading", { name: "Version 1 Approved" })).toBeVisible();
  await chat.button("Delete the skill").click();
  await chat.button("Delete").click();
  await expect(page.getByText("No skills")).toBeVisible();
});

test("proposals lead from the chat to where they are approved", async ({ page, chat, model }) => {
  model.script = rounds(
    { calls: [{ name: "list_files" }, { name: "run_command", args: { command: "true" } }] },
    call("search_skills", { query: "jam" }),
    call("propose_skill", { name: "Plum Jam", description: "Cooks jam.", instructions: "Stir." }),
    call("propose_trait", { trait: "Prefers brevity", evidence: "keep it short" }),
    "Done.",
  );
  await page.goto("/");
  await chat.say("Make jam, and keep it short");
  await expect(chat.answers).toContainText("Done.");
  await page.getByRole("link", { name: "Review the proposed skill" }).click();
  await expect(page.getByRole("heading", { name: "plum-jam" })).toBeVisible();
  await page.getByRole("link", { name: "this conversation" }).click();

  await page.getByRole("link", { name: "Review the proposed trait" }).click();
  await expect(page.getByRole("region", { name: "Waiting for you" })).toContainText(
    "You said: “keep it short”",
  );
  await expectAccessible(page);
  await chat.button("Approve: Prefers brevity").click();
  await chat.button("Edit: Prefers brevity").click();
  await page.getByRole("textbox", { name: "Trait" }).fill("Likes it terse");
  await chat.button("Save").click();
  await chat.button("Withdraw: Likes it terse").click();
  await expect(page.getByRole("region", { name: "Withdrawn" })).toContainText("Likes it terse");
});
