import fc from "fast-check";
import { expect, it } from "vitest";
import { requireMemberMayUse, tidyBaseUrl } from "./base-url";
import { PROVIDERS } from "./catalog";

it.each([
  ["google", "https://generativelanguage.googleapis.com/"],
  ["google", "https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent"],
  ["anthropic", "https://api.anthropic.com/v1/messages"],
  ["xai", "HTTPS://API.X.AI:443/v1/responses"],
  ["openai", "https://api.openai.com"],
  ["cohere", "https://api.cohere.com/v2/chat"],
  ["perplexity", "https://api.perplexity.ai/v1/agent"],
  ["mistral", ""],
])("reads %s's %s as its usual address", (id, pasted) => {
  expect(tidyBaseUrl(PROVIDERS[id], pasted)).toBe(PROVIDERS[id].defaultBaseUrl);
});

it.each(["http://localhost:8080", "https://example.com/models", "https://example.com/openai/v1"])(
  "leaves %s alone",
  (url) => {
    expect(tidyBaseUrl(PROVIDERS["openai-compatible"], url)).toBe(url);
  },
);

it("never changes the host", () => {
  const keepsHost = (url, provider) => new URL(tidyBaseUrl(provider, url)).origin === new URL(url).origin;
  fc.assert(fc.property(fc.webUrl(), fc.constantFrom(...Object.values(PROVIDERS)), keepsHost), { seed: 2 });
});

it.each([
  "http://example.com/v1",
  "https://localhost./v1",
  "https://gpu/v1",
  "https://gpu.local/v1",
  "https://10.0.0.5/v1",
  "https://2130706433/v1",
  "https://[::ffff:127.0.0.1]/v1",
])("refuses %s to a member", (url) => {
  expect(() => requireMemberMayUse(url, ["gpu:8080"])).toThrow("A0P_ALLOW_HOSTS");
});

it.each(["https://example.com/v1", "http://gpu:8080/v1"])("allows %s to a member", (url) => {
  expect(() => requireMemberMayUse(url, ["gpu:8080"])).not.toThrow();
});
