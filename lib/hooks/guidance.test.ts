import { expect, it } from "vitest";
import { query } from "@/tests/support/database";
import { withHooksApp } from "@/tests/support/hooks-app";

const the = withHooksApp();

it.each([
  ["blocked", { action: "block" }],
  ["rewrote", { action: "amend", message: "Hello." }],
])("neither quotes nor remembers the words that a hook %s, even once the hook is gone", async (_, reply) => {
  await the.addHook(["before_turn"]);
  the.webhook.answer = () => reply;
  await the.chat.say("Never say 'swordfish'.");
  await query(the.app.databaseUrl, "delete from hooks");
  the.model.script = () => "A swordfish.";
  for (const words of ["Hello.", "And you?", "Go on."]) await the.chat.say(words);
  expect(JSON.stringify(the.model.requests.map(({ body }) => body))).not.toMatch(/Never say/);
  const { results } = await (await the.app.api("/api/search?q=never+say")).json();
  expect(results).toEqual([]);
});
