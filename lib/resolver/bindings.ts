import type { Change, Scope } from "@/db/scope";
import { putBinding, readBindings, removeBinding } from "@/db/stores/bindings";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { type Effect, PURPOSE_REF } from "@/engine/resolver/binding";
import { explain } from "@/engine/resolver/explain";
import { isLocked } from "@/engine/resolver/layers";
import { findItem } from "@/engine/resolver/resolution";
import { resolve } from "@/engine/resolver/resolve";
import { layerOf } from "@/engine/resolver/scope";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requirePlace } from "./places";
import { readInputs } from "./preview";
import { requireRoomFor, savePurpose } from "./purpose";

interface Target {
  scope: string;
  ref: string;
}

export const listBindings = async (scope: Scope) =>
  (await readBindings(scope)).map(({ room: _, ...binding }) => binding);

/** Checks that the item can be bound there. `tryOut` gives it as it would be under another binding. */
async function openItem(user: UserRuntime, change: Change, { scope, ref }: Target) {
  const place = await requirePlace(change, scope);
  const { available, bound } = await readInputs(user, change, place);
  const others = bound.bindings.filter((each) => each.scope !== scope || each.ref !== ref);
  function tryOut(effect: Effect | null) {
    const bindings = effect ? [...others, { scope: place.scope, ref, effect }] : others;
    const item = findItem(resolve(place.origin, { ...bound, bindings }, available, { writeLike: true }), ref);
    if (!item) throw notFound("item");
    return item;
  }
  if (ref === PURPOSE_REF) throw new AppError("invalid", "A purpose is set with PUT /api/resolver/purpose.");
  const item = tryOut(null);
  if (isLocked(item))
    throw new AppError("invalid", `“${item.label}” cannot be bound. ${explain(item.reason)}`);
  return { place, others, label: item.label, tryOut };
}

function store(
  change: Change,
  opened: Awaited<ReturnType<typeof openItem>>,
  ref: string,
  effect: Effect | null,
) {
  const { scope, room, projectId, conversationId } = opened.place;
  const idAfter = (prefix: string) => (ref.startsWith(prefix) ? ref.slice(prefix.length) : null);
  const named = {
    profileId: idAfter("profile:"),
    skillId: idAfter("skill:"),
    serverId: idAfter("capability:mcp/"),
  };
  if (effect === "replace" && !named.profileId)
    throw new AppError("invalid", "effect: only a profile can replace others.");
  if (effect) {
    requireRoomFor({ scope, ref }, opened.others);
    putBinding(change, { scope, ref, effect, room, projectId, conversationId, ...named });
  } else removeBinding(change, { scope, ref });
  change.audit(
    decision(effect ? "binding.set" : "binding.removed", {
      facts: { layer: layerOf(scope), ref, effect },
      content: { scope, item: opened.label },
    }),
  );
}

/** Null removes the binding. */
export function setBinding(user: UserRuntime, target: Target & { effect: Effect | null }): Promise<void> {
  return user.change(async (change) =>
    store(change, await openItem(user, change, target), target.ref, target.effect),
  );
}

/** Turns an item on or off with the mildest binding that does it, which may be none. */
export function switchItem(user: UserRuntime, target: Target & { on: boolean }): Promise<void> {
  return user.change(async (change) => {
    const opened = await openItem(user, change, target);
    const effects = target.on ? ([null, "include", "override"] as const) : ([null, "exclude"] as const);
    const effect = effects.find((each) => opened.tryOut(each).permitted === target.on);
    if (effect === undefined) throw new AppError("conflict", explain(opened.tryOut("override").reason));
    store(change, opened, target.ref, effect);
  });
}

export function setPurpose(user: UserRuntime, wanted: { scope: string; purpose: string }): Promise<void> {
  return user.change(async (change) => {
    const { scope, room } = await requirePlace(change, wanted.scope);
    if (!room)
      throw new AppError("invalid", "Only a room has a purpose. Bind a profile to this place instead.");
    await savePurpose(change, { scope, room }, wanted.purpose);
  });
}
