import { findProvider } from "@pydantic/genai-prices";
import fc from "fast-check";
import { expect, it } from "vitest";
import { NO_TOKENS } from "@/engine/model/usage";
import { PROVIDERS } from "./catalog";
import { pricingOf } from "./pricing";
import { defaultSlot } from "./slot-config";

const USAGE = { ...NO_TOKENS, input: 1000, output: 100 };
const pricing = (provider, changes = {}) => pricingOf({ ...defaultSlot("d", provider), ...changes });
const hosted = Object.values(PROVIDERS).filter(({ pricedAs }) => pricedAs);

it.each(hosted.map(({ id }) => id))("knows the price of %s's default model", async (id) => {
  expect((await pricing(id)).costOf(USAGE)).toBeGreaterThan(0);
});

it.each([
  ["google", { model: "no-such-model" }],
  ["xai", { model: "grok-voice-latest" }],
  ["openai-compatible", { model: "gpt-5.4-mini", baseUrl: "http://localhost:11434/v1" }],
  ["openai-compatible", { model: "gpt-5.4-mini", baseUrl: "https://api.openai.com.example.org/v1" }],
])("has no price for %s with %j", async (provider, changes) => {
  expect((await pricing(provider, changes)).costOf(USAGE)).toBeNull();
});

it("prices a model by the host that serves it", async () => {
  const atGroq = { model: "llama-3.1-8b-instant", baseUrl: "https://api.groq.com/openai/v1" };
  for (const provider of ["openai-compatible", "openai"])
    expect((await pricing(provider, atGroq)).costOf(USAGE)).toBe(1000 * 0.05 + 100 * 0.08);
});

it("charges Grok's long prompts double", async () => {
  expect((await pricing("xai")).costOf({ ...USAGE, input: 200_000 })).toBe(200_000 * 2.5 + 100 * 5);
});

it("prefers the slot's price to the provider's charge, and that to the table", async () => {
  const charged = (micros) => ({ xai: { costInUsdTicks: micros * 10_000 } });
  expect((await pricing("xai", { price: { input: 0, output: 0 } })).costOf(USAGE, charged(7))).toBe(0);
  const { costOf } = await pricing("xai");
  expect([6.2, -1, 1e30].map((reported) => costOf(USAGE, charged(reported)))).toEqual([7, 1500, 1500]);
});

it("applies a price that was set by hand to cached tokens too", async () => {
  const usage = { ...USAGE, cacheRead: 600, cacheWrite: 200 };
  const price = { input: 2, output: 10, cachedInput: 0.5 };
  expect((await pricing("openai", { price })).costOf(usage)).toBe(400 * 2 + 600 * 0.5 + 1000);
  expect((await pricing("anthropic", { price })).costOf(usage)).toBe(450 * 2 + 600 * 0.5 + 1000);
});

it("gives whole micro-dollars or null, for any usage of any model in the table", async () => {
  const models = hosted.flatMap(({ id, pricedAs }) =>
    findProvider({ providerId: pricedAs }).models.map((model) => [id, { model: model.id }]),
  );
  const tokens = fc.nat();
  const usage = fc.record({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens });
  const isWhole = async (slot, used) => {
    const cost = (await pricing(...slot)).costOf(used);
    return cost === null || (Number.isSafeInteger(cost) && cost >= 0);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...models), usage, isWhole), { seed: 2, numRuns: 500 });
});
