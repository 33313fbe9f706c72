import { expect, it } from "vitest";
import { resolveSettings } from "@/engine/settings/registry";
import { routeCall } from "./route-call";
import { isSimpleRequest } from "./simple-request";

const model = (slot, price) => ({
  slot,
  name: slot,
  ownerPays: true,
  costOf: ({ input }) => price && price * input,
});
const models = [model("a", 10), model("b", 1), model("c", 3), model("d", null), model("e", 20)];

function route(purpose, { used = 0, askedSlot = null, scope = "month", ...settings } = {}) {
  const budget = [{ scope, most: 100, spent: used, held: 0 }];
  const { chain, notices } = routeCall(purpose, {
    models,
    askedSlot,
    budget,
    settings: resolveSettings(settings),
  });
  return [chain.map(({ slot }) => slot).join(""), ...notices.map(({ code }) => code)];
}

it.each([
  ["chat", {}, ["a"]],
  ["chat", { chatSlot: "c" }, ["c"]],
  ["chat", { chatSlot: "c", askedSlot: "e" }, ["e"]],
  ["chat", { chatSlot: "gone" }, ["a", "slot_fallback"]],
  ["chat", { fallbackSlots: ["e", "a", "gone", "b"] }, ["aeb"]],
  ["utility", { askedSlot: "e" }, ["e"]],
  ["utility", { askedSlot: "e", utilitySlot: "b" }, ["b"]],
  ["background", { backgroundSlot: "c" }, ["c"]],
  ["simple", { simpleSlot: "b" }, ["ba", "simple_request"]],
  ["simple", { simpleSlot: "b", askedSlot: "a" }, ["a"]],
  ["chat", { used: 74 }, ["a"]],
  ["chat", { used: 75 }, ["c", "tier_standard"]],
  ["chat", { used: 90, scope: "day" }, ["b", "tier_economy"]],
  ["chat", { used: 90, scope: "turn" }, ["a"]],
  ["chat", { used: 100 }, ["a"]],
  ["chat", { used: 80, standardSlot: "b" }, ["b", "tier_standard"]],
  ["chat", { used: 80, standardSlot: "e" }, ["a", "budget_low"]],
  ["chat", { used: 95, budgetTiers: false }, ["a", "budget_low"]],
  ["chat", { used: 95, askedSlot: "b" }, ["b", "budget_low"]],
  ["chat", { used: 95, askedSlot: "d" }, ["d"]],
])("routes %s with %j to %j", (purpose, situation, expected) => {
  expect(route(purpose, situation)).toEqual(expected);
});

const said = (text) => ({ role: "user", parts: [{ type: "text", text }] });

it.each([
  ["What is the capital of Peru?", true],
  ["thanks!", true],
  ["Write a business plan.", false],
  ["what does notes.md say", false],
  ["see https://example.com", false],
  ["word ".repeat(60), false],
])("takes %j as simple: %s", (text, simple) => {
  expect(isSimpleRequest([said(text)])).toBe(simple);
});

it("takes nothing as simple that follows work with tools", () => {
  const worked = { role: "assistant", outcome: "done", parts: [{ type: "tool" }] };
  expect(isSimpleRequest([worked, said("yes please")])).toBe(false);
});
