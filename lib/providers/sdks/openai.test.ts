import { expect, it } from "vitest";
import { startProvider } from "@/tests/stand-ins/providers/start-provider";
import { openai } from "./openai";

it("speaks Responses to OpenAI's own address", async () => {
  const standIn = await startProvider("openai");
  const connection = {
    baseURL: openai.defaultBaseUrl,
    apiKey: standIn.slot.apiKey,
    fetch: (url, init) => fetch(standIn.origin + new URL(url).pathname, init),
  };
  const model = await openai.createModel(connection, openai.defaultModel);
  const prompt = [{ role: "user", content: [{ type: "text", text: "hi" }] }];
  let text = "";
  for await (const part of (await model.doStream(openai.adaptCall({ prompt }, connection))).stream)
    if (part.type === "text-delta") text += part.delta;
  await standIn.stop();
  expect(text).toBe("ready");
});
