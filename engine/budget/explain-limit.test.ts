import { expect, it } from "vitest";
import { overBudget } from "./explain-limit";

it.each([
  [
    "month",
    500_000,
    500_000,
    "You have reached your monthly spending limit of $0.50. It resets on 2027-01-01",
  ],
  ["day", 1_200_000_000, 1, "limit of $1,200.00 does not cover this call, which could take $0.00419."],
  ["tokens", 1000, 0, "your monthly limit of 1,000 tokens for models of unknown price does not cover"],
  ["turn", 1000, 0, "A shorter one may fit. Choose a cheaper model"],
  ["turn", 1000, 900, "Send another message to go on"],
  ["turn", 1000, 1000, "your spending limit of $0.001 for one turn."],
])("words a refusal by the %s limit of %d with %d spent", (scope, most, spent, words) => {
  const limit = { scope, most, spent, held: 0 };
  expect(overBudget({ limit, needed: 4190, passing: false }, "2026-12-25").message).toContain(words);
});
