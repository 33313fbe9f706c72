import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startApp } from "@/tests/support/app";
import { noticesOf, openChat, textOf, toolsOf } from "@/tests/support/chat";
import { patchSlot } from "@/tests/support/providers";

// Somebody else's reading of each protocol, as a check on a0p's own stand-ins.
// Cohere is missing because its SDK refuses aimock's `content-start`, which has no text.
const mock = new LLMock({ port: 0, host: "127.0.0.1" });
let app;

beforeAll(async () => {
  app = await startApp();
  await mock.start();
});
afterAll(async () => {
  await app.stop();
  await mock.stop();
});

it.each([
  ["google", "/v1beta"],
  ["xai", "/v1"],
  ["anthropic", "/v1"],
  ["openai", "/v1"],
  ["openai", "/v1/responses"],
  ["mistral", "/v1"],
  ["perplexity", "/v1"],
])("%s at %s completes a tool round against aimock", async (provider, path) => {
  const toolCalls = [{ name: "write_file", arguments: '{"path":"a.txt","content":"hi"}' }];
  mock.clearFixtures().addFixtures([
    {
      match: { toolName: "write_file", hasToolResult: false },
      response: { toolCalls, finishReason: provider === "google" ? "stop" : undefined },
    },
    { match: {}, response: { content: "Written." } },
  ]);
  await patchSlot(app, "d", { provider, baseUrl: mock.url + path, apiKey: "any" });
  const answer = await openChat(app).say("write it", { slot: "d" });
  expect(noticesOf(answer)).toEqual([]);
  expect(toolsOf(answer)).toMatchObject([{ toolName: "write_file", state: "output-available" }]);
  expect(textOf(answer)).toBe("Written.");
});
