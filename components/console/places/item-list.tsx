"use client";

import { Rows } from "@/components/account/rows";
import { CONTEXT_ITEMS, FAMILIES } from "@/engine/resolver/catalogue";
import { isLocked } from "@/engine/resolver/layers";
import { ItemRow, type ShownItem } from "./item-row";

const ORDER = [
  ...Object.keys(CONTEXT_ITEMS).map((name) => `context:${name}`),
  ...Object.keys(FAMILIES).map((name) => `capability:${name}`),
];

function rankOf(item: ShownItem): number {
  const rank = ORDER.indexOf(item.ref);
  return isLocked(item) && item.permitted ? -1 : rank < 0 ? ORDER.length : rank;
}

/** In one order whatever is included, so that a row stays under the finger that switched it. */
export function ItemList({ scope, items }: { scope: string; items: ShownItem[] }) {
  const sorted = items.toSorted((a, b) => rankOf(a) - rankOf(b) || a.label.localeCompare(b.label, "en"));
  return (
    <Rows>
      {sorted.map((item) => (
        <ItemRow key={item.ref} scope={scope} item={item} />
      ))}
    </Rows>
  );
}
