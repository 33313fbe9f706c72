import { expect, it } from "vitest";
import { environmentSlots } from "./environment-slots";

const placed = (env) =>
  environmentSlots(env).map(({ slot, provider, apiKey }) => `${slot} ${provider} ${apiKey}`);
const server = { A0P_MODEL_BASE_URL: "http://localhost:11434/v1/", A0P_MODEL: "small" };

it("puts each key in its provider's slot, or the next free one", () => {
  const names = ["GEMINI", "XAI", "ANTHROPIC", "OPENAI", "MISTRAL", "COHERE", "PERPLEXITY"];
  expect(placed(Object.fromEntries(names.map((name, index) => [`${name}_API_KEY`, ` ${index}\n`])))).toEqual([
    "a google 0",
    "b xai 1",
    "c anthropic 2",
    "d openai 3",
    "e mistral 4",
    "f cohere 5",
    "g perplexity 6",
  ]);
});

it("gives slot a to a server of one's own, and moves Gemini on", () => {
  const env = {
    ...server,
    A0P_MODEL_PRICE: "0, 0",
    A0P_MODEL_CONTEXT: "4096",
    GOOGLE_GENERATIVE_AI_API_KEY: "g",
  };
  expect(placed(env)).toEqual(["a openai-compatible undefined", "d google g"]);
  expect(environmentSlots(env)[0]).toMatchObject({
    baseUrl: "http://localhost:11434/v1",
    price: { input: 0, output: 0 },
    contextWindow: 4096,
  });
});

it("gives slot b to that server's second model, and moves Grok on", () => {
  const slots = environmentSlots({ ...server, A0P_SECOND_MODEL: "large", XAI_API_KEY: "x" });
  expect(slots).toMatchObject([
    { slot: "a", model: "small" },
    { slot: "b", model: "large", baseUrl: "http://localhost:11434/v1", apiKey: undefined },
    { slot: "d", provider: "xai" },
  ]);
});

it.each([
  [{ ...server, A0P_MODEL: undefined }, "A0P_MODEL"],
  [{ ...server, A0P_MODEL_PRICE: "$1" }, "A0P_MODEL_PRICE"],
  [{ ...server, A0P_MODEL_CONTEXT: "8k" }, "A0P_MODEL_CONTEXT"],
  [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: "gateway" }, "OPENAI_BASE_URL"],
])("names the variable that is wrong in %j", (env, name) => {
  expect(() => environmentSlots(env)).toThrow(name);
});
