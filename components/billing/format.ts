import { formatUsd } from "@/components/spend/format";
import { CATALOGUE, type Item } from "@/engine/billing/catalogue";

export const formatPrice = (item: Item) => `$${CATALOGUE[item].cents / 100}`;

export function formatSigned(usd: number, plus = ""): string {
  return `${usd < 0 ? "−" : usd > 0 ? plus : ""}${formatUsd(Math.abs(usd))}`;
}
