import { expect, it } from "vitest";
import { runtimeFor } from "@/lib/runtime/caller";
import { systemOf, turnsOf, withChatApp } from "@/tests/support/chat-app";
import { setSettings } from "@/tests/support/configure";
import { openWhy, stepsIn } from "@/tests/support/why";
import { readFirstPrompt } from "./first-prompt";

const the = withChatApp();

it("shows just what a new conversation's first call then sends", async () => {
  await setSettings(the.app, { instructions: "Call me Ada." });
  await the.app.api("/api/memory/seeds/0/import", { json: { text: "Metric units" } });
  const user = await (await the.app.api("/api/auth/user")).json();
  const shown = await readFirstPrompt(runtimeFor(the.app.runtime, user.id));
  const answer = await the.chat.say("Hello");

  const [sent] = the.model.requests;
  expect(shown.system).toContain("Call me Ada.");
  expect(shown.opening).toContain("Metric units");
  expect(shown.opening).toBe(turnsOf(sent)[0]);
  expect([shown.system, shown.tools.map(({ name }) => name)]).toEqual([systemOf(sent), sent.declared]);
  const [{ prompt }] = stepsIn(await openWhy(the.app, the.chat, answer).timeline(), "model");
  expect(prompt.sizes).toEqual({ ...shown.sizes, message: expect.any(Number) });
});
