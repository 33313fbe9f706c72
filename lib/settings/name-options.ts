import { BARRABLE } from "@/engine/members/barred";
import type { NameKind } from "@/engine/settings/kinds";
import { PCNA_ROUTES, PTCA_ROUTES } from "@/engine/tensor/routes";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readAddedTools } from "@/lib/tools/added";
import { withAdded } from "@/lib/tools/registry";

/** The names that this user's settings may hold, each with its words. */
export async function readNameOptions(user: UserRuntime): Promise<Record<NameKind, Record<string, string>>> {
  const [{ slots }, added] = await Promise.all([resolveSlots(user.runtime, user), readAddedTools(user)]);
  const tools = withAdded(added.tools);
  return {
    slots: Object.fromEntries(
      slots.filter(isReady).map(({ slot, label }) => [slot, `${label} (slot ${slot})`]),
    ),
    tools: Object.fromEntries(tools.map(({ name }) => [name, name])),
    searchedTools: Object.fromEntries(tools.filter(({ core }) => !core).map(({ name }) => [name, name])),
    toolFamilies: BARRABLE,
    ptcaRoutes: PTCA_ROUTES,
    pcnaRoutes: PCNA_ROUTES,
  };
}
