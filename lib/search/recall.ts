import type { Scope } from "@/db/scope";
import type { RecalledItem } from "@/engine/search/item";
import type { Wanted } from "@/lib/turns/look-up";

export async function recall(_scope: Scope, _wanted: Wanted): Promise<RecalledItem[]> {
  return [];
}
