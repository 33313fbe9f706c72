import { expect, it } from "vitest";
import { takeOver } from "@/tests/support/agents";
import { textOf, until } from "@/tests/support/chat";
import { gate } from "@/tests/support/chat-app";
import { setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { withHooksApp } from "@/tests/support/hooks-app";

const the = withHooksApp();

it("shows a hook the checked answer, and keeps no draft that the hook has not seen", async () => {
  await setSettings(the.app, { psiMode: "reflective" });
  await the.addHook(["after_generate"]);
  the.webhook.answer = () => ({ action: "amend", text: "It is a secret." });
  the.model.script = ({ said }) =>
    said === "hi" ? "It is sordfish." : "<revised>It is swordfish.</revised>";
  const heard = await the.chat.start("hi");
  expect(textOf(await heard.finished)).toBe("It is a secret.");
  expect(the.webhook.deliveries.map(({ data }) => data.text)).toEqual(["It is swordfish."]);
  const stored = await query(the.app.databaseUrl, "select parts from entries");
  expect(JSON.stringify([heard.chunks, stored])).not.toContain("ordfish");
});

it("counts the check in the answer's cost after a crash while a hook had the answer", async () => {
  await setSettings(the.app, { psiMode: "reflective", autoTitles: false });
  await the.addHook(["after_generate"]);
  const { open, opened } = gate();
  the.webhook.answer = () => (the.webhook.deliveries.length === 1 ? opened : undefined);
  the.model.script = ({ said }) => (said === "hi" ? "Hello." : "<ok/>");
  const { id } = the.chat;
  const costs = async () =>
    (
      await query(the.app.databaseUrl, "select cost_micros from model_calls where conversation_id = $1", [id])
    ).map((row) => Number(row.cost_micros));
  await the.chat.start("hi");
  await until(async () => (await costs()).length === 2);
  await takeOver(the.app, the.chat);
  const { metadata } = await the.chat.settled();
  open();
  const paid = await costs();
  expect([paid.length, metadata.costMicros]).toEqual([4, paid.reduce((sum, cost) => sum + cost)]);
});
