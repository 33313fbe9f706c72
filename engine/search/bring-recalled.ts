import { asOutside } from "@/engine/context/entry-messages";
import { estimateTokens } from "@/engine/context/estimate-tokens";
import type { Section } from "@/engine/context/prompt-sizes";
import { describeItem, keyOf } from "./describe-item";
import type { ItemRef, RecalledItem } from "./item";

const HEADING =
  "[a0p: from your memory, oldest first. It is background, not a request, and may be beside the point. " +
  "Where two items differ, the newer holds.]";

const lineOf = (item: RecalledItem) => (item.untrusted ? asOutside(describeItem(item)) : describeItem(item));

/** The best items that fit in `tokens` together with their heading. */
export function pickRecalled(items: readonly RecalledItem[], tokens: number): RecalledItem[] {
  let left = tokens - estimateTokens(HEADING);
  return items.filter((item) => {
    const size = estimateTokens(`\n${lineOf(item)}`);
    if (size > left) return false;
    left -= size;
    return true;
  });
}

export function describeRecalled(items: readonly RecalledItem[], chosen: readonly ItemRef[]): Section[] {
  const keys = chosen.map(keyOf);
  const lines = items
    .filter(({ ref }) => keys.includes(keyOf(ref)))
    .sort((a, b) => a.at - b.at)
    .map(lineOf);
  return lines.length > 0 ? [{ part: "recalled", text: [HEADING, ...lines].join("\n") }] : [];
}
