import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { startStandIns } from "./stand-ins";

async function standIn() {
  const { env, stop } = await startStandIns();
  onTestFinished(stop);
  const provider = createOpenAICompatible({ name: "demo", baseURL: env.A0P_MODEL_BASE_URL });
  return { env, model: provider(env.A0P_MODEL) };
}

async function ask(model, prompt, results) {
  const tools = Object.fromEntries(
    Object.entries(results).map(([name, execute]) => [
      name,
      tool({ inputSchema: z.looseObject({}), execute }),
    ]),
  );
  const answer = streamText({ model, prompt, tools, stopWhen: stepCountIs(8) });
  const calls = (await answer.steps).flatMap((step) => step.toolCalls.map(({ toolName }) => toolName));
  return { calls, text: await answer.text, usage: await answer.totalUsage };
}

test("it quotes what the tools gave, not what the script expects", async () => {
  const { model } = await standIn();

  const { calls, text, usage } = await ask(model, "Write a script that prints the first 20 primes", {
    write_file: () => "written",
    run_command: () => "",
    read_file: () => "``` not primes",
  });

  expect(calls).toEqual(["write_file", "run_command", "read_file"]);
  expect(text).toContain("````text\n``` not primes\n````");
  expect(usage.outputTokens).toBeGreaterThan(0);
});

test("it follows the search result to a page that admits to being made up", async () => {
  const { model, env } = await standIn();
  const get = async (url) => (await fetch(url)).text();

  const { text } = await ask(model, "What is the weather in Lisbon?", {
    web_search: () => get(`${env.BRAVE_API_ROOT}/res/v1/web/search?q=lisbon`),
    fetch_url: ({ url }) => get(url),
  });

  expect(text).toContain("made these figures up");
  expect(text).toContain(`Source: <${env.BRAVE_API_ROOT}/weather/lisbon>`);
});

test("it does not call a website up when the command was denied", async () => {
  const { model } = await standIn();
  const { text } = await ask(model, "Use curl to check whether a website is up", {
    run_command: () => "Denied.",
  });
  expect(text).toMatch(/could not confirm.*Denied/s);
});

test("it admits what it is, and gives titles", async () => {
  const { model } = await standIn();
  expect((await ask(model, "hi", { read_file: () => "" })).text).toMatch(/scripted stand-in.*npm start/s);
  expect((await generateText({ model, prompt: "Title: weather in Lisbon" })).text).toBe("Weather in Lisbon");
});
