import { admit } from "@/engine/budget/admit";
import type { Budget } from "@/engine/budget/budget";
import { quoteCall } from "@/engine/budget/quote";
import type { Model } from "@/engine/model/model";

interface Sharing {
  budget: Budget;
  /** How many calls reserve side by side. */
  calls: number;
  /** What each of them reads. */
  texts: readonly string[];
}

/**
 * The output limit that an equal share of the budget covers. Under a tight limit the first call would otherwise
 * reserve all of it, and the others wait for it or be refused.
 */
export function fairOutput(model: Model, usual: number, { budget, calls, texts }: Sharing): number {
  // One share is kept back for personas and quoted answers, which are not in `texts`.
  const shares = budget.map(({ scope, most, spent }) => ({
    scope,
    most: Math.floor((most - spent) / (calls + 1)),
    spent: 0,
    held: 0,
  }));
  const content = texts.map((text) => ({ type: "text" as const, text }));
  const admitted = admit(
    shares,
    quoteCall(model, { prompt: [{ role: "user", content }], maxOutputTokens: usual }),
  );
  return "limit" in admitted ? usual : admitted.outputTokens;
}
