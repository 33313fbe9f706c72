import { expect, it } from "vitest";
import { checkChainExport, isChainExport } from "@/lib/audit/check-export";
import { withChatApp } from "@/tests/support/chat-app";

const the = withChatApp();

it("exports settings that can be set again", async () => {
  const { settings, bandit, exportedAt } = await (await the.app.api("/api/engine/export")).json();
  expect([bandit.domains.length, typeof exportedAt]).toEqual([4, "string"]);
  expect((await the.app.api("/api/settings", { method: "PATCH", json: settings })).status).toBe(200);
});

it("exports a chain that is checked with no server, and in which any change shows", async () => {
  await the.chat.say("Hello there");
  const text = await (await the.app.api("/api/audit/export")).text();
  const lines = text.trim().split("\n");
  expect(isChainExport(text)).toBe(true);
  for (const saved of [text, `\n${lines.join("\r\n\r\n")}`])
    expect(await checkChainExport(saved)).toMatchObject({ events: lines.length - 1 });

  for (const [changed, problem] of [
    [text.replace("Hello there", "Hello here"), "content of event"],
    [text.replace('"actor_id":"user"', '"actor_id":"agent"'), "was changed"],
    [lines.toSpliced(2, 1).join("\n"), "missing or out of order"],
    [lines.slice(0, -1).join("\n"), "cut off"],
    [text.slice(0, -20), `Line ${lines.length} is damaged`],
    [text.replace('"userId":"', '"userId":"x'), "not signed"],
  ])
    await expect(checkChainExport(changed)).rejects.toThrow(problem);
  await expect(checkChainExport(text, "0".repeat(64))).rejects.toThrow("another key");
});
