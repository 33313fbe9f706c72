import type { Scope } from "@/db/scope";
import { PURPOSE_REF } from "@/engine/resolver/binding";
import { explain } from "@/engine/resolver/explain";
import type { Place } from "@/engine/resolver/place";
import type { Item, Lists } from "@/engine/resolver/resolution";
import { resolve } from "@/engine/resolver/resolve";
import { isOnSurface } from "@/engine/resolver/scope";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readTurnMaterial } from "@/lib/turns/turn-material";
import { requirePlace } from "./places";
import { availableTo } from "./resolve-turn";
import type { Preview } from "./schemas";

/** No conversation or entry has this id, so no history is read. */
const NONE = "";

/** What a turn there would hand to the resolver. */
export async function readInputs({ runtime }: UserRuntime, scope: Scope, place: Place) {
  const { origin, conversationId = NONE } = place;
  const material = await readTurnMaterial(runtime, scope, conversationId, NONE);
  const available = availableTo(material, origin, { onSurface: isOnSurface(origin) });
  // Any conversation of a wider place may be in a project.
  const context = place.conversationId ? available.context : { ...available.context, project: undefined };
  return { available: { ...available, context }, bound: material.bound };
}

/** What applies in a place, and why. */
export async function previewPlace(user: UserRuntime, key: string, writeLike = true): Promise<Preview> {
  const place = await requirePlace(user, key);
  const [{ available, bound }, sandboxWorks] = await Promise.all([
    readInputs(user, user, place),
    user.runtime.sandbox().then(
      () => true,
      () => false,
    ),
  ]);
  const resolution = resolve(place.origin, bound, { ...available, sandboxWorks }, { writeLike });
  const own = (ref: string) => bound.bindings.find((each) => each.scope === place.scope && each.ref === ref);

  function whereOf({ scope }: Item): string | undefined {
    if (scope === "global") return undefined;
    const wider = place.wider.find((each) => each.scope === scope);
    return wider ? `for “${wider.label}”` : "here";
  }
  const explained = <Each extends Item>(item: Each) => ({
    ...item,
    explanation: explain(item.reason, whereOf(item)),
    binding: own(item.ref)?.effect ?? null,
  });
  const listed = <Each extends Item>({ included, excluded }: Lists<Each>) => ({
    included: included.map(explained),
    excluded: excluded.map(explained),
  });

  return {
    scope: place.scope,
    label: place.label,
    scope_layers: [...place.wider, place].map(({ scope, label }) => ({ scope, label })),
    in_room: Boolean(place.room),
    purpose: own(PURPOSE_REF)?.text ?? null,
    routing_status: resolution.routing_status,
    effective_context: listed(resolution.effective_context),
    effective_skills: listed(resolution.effective_skills),
    effective_capabilities: listed(resolution.effective_capabilities),
  };
}
