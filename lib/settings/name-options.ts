import type { NameKind } from "@/engine/settings/kinds";
import { PCNA_ROUTES, PTCA_ROUTES } from "@/engine/tensor/routes";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";
import { TOOLS } from "@/lib/tools/registry";

/** The names that this user's settings may hold, each with its words. */
export async function readNameOptions(user: UserRuntime): Promise<Record<NameKind, Record<string, string>>> {
  const { slots } = await resolveSlots(user.runtime, user);
  return {
    slots: Object.fromEntries(
      slots.filter(isReady).map(({ slot, label }) => [slot, `${label} (slot ${slot})`]),
    ),
    tools: Object.fromEntries(TOOLS.map(({ name }) => [name, name])),
    searchedTools: Object.fromEntries(TOOLS.filter(({ core }) => !core).map(({ name }) => [name, name])),
    ptcaRoutes: PTCA_ROUTES,
    pcnaRoutes: PCNA_ROUTES,
  };
}
