import { formatUsd } from "@/components/spend/format";
import { CATALOGUE, itemSchema } from "@/engine/billing/catalogue";

type Facts = Record<string, unknown>;

const nameOf = (item: unknown) => {
  const known = itemSchema.safeParse(item).data;
  return known && CATALOGUE[known].name;
};
const amountOf = (micros: unknown) => formatUsd(Math.abs(Number(micros)) / 1e6);

export const BILLING_WORDS = {
  "billing.checkout": ({ item }: Facts) => `You opened a checkout for ${nameOf(item)}`,
  "billing.credits": ({ kind, micros }: Facts) =>
    `${amountOf(micros)} in credits were ${Number(micros) > 0 ? "added" : "taken back"} (${kind})`,
  "billing.credits_given": ({ micros }: Facts) => `You gave a member ${amountOf(micros)} in credits`,
  "billing.credits_received": ({ micros }: Facts) => `The owner gave you ${amountOf(micros)} in credits`,
  "billing.plan": ({ plan }: Facts) => (plan ? `Your plan became ${nameOf(plan)}` : "Your plan ended"),
  "billing.plan_given": ({ plan }: Facts) =>
    plan ? `You gave a member ${nameOf(plan)}` : "You ended a member's free plan",
  "billing.plan_received": ({ plan }: Facts) =>
    plan ? `The owner gave you ${nameOf(plan)}` : "The owner ended your free plan",
};
