import { beforeAll, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { addSlot } from "@/tests/support/configure";

const KEY = "sk-saved-later-0123456789";
const the = withChatApp();

beforeAll(async () => {
  const chat = openChat(the.app);
  the.model.script = rounds(call("write_file", { path: KEY, content: "x" }), "Far more than three words.");
  await chat.say(`Answer in at most 3 words about ${KEY}.`);
  await chat.say("And now?");
  await the.app.api("/api/omega/goals", { json: { description: `Renew ${KEY}` } });
  await addSlot(the.app, "later", the.model, { apiKey: KEY });
});

it.each([
  ["/api/audit?limit=500", "tool.started"],
  ["/api/audit/export", "tool.started"],
  ["/api/logs/master", "Write [secret removed]"],
  ["/api/logs/sentinel/file", "Write [secret removed]"],
  ["/api/engine/export", "Renew [secret removed]"],
  ["/api/engine/export", "about [secret removed]"],
  ["/api/edcm/history", "about [secret removed]"],
])("%s holds no words that have since been saved as a key", async (path, kept) => {
  const text = await (await the.app.api(path)).text();
  expect(text).not.toContain(KEY);
  expect(text).toContain(kept);
});
