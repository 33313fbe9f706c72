import type { Change } from "@/db/scope";
import { putBinding, readBindings, removeBinding } from "@/db/stores/bindings";
import { AppError } from "@/engine/errors";
import { BINDING_LIMITS, type Binding, PURPOSE_REF } from "@/engine/resolver/binding";
import { channelScope, layerOf, type ScopeKey, scopesOfRoom } from "@/engine/resolver/scope";
import type { Room } from "@/engine/surfaces/room";
import { requireConversation } from "@/lib/chat/require-conversation";
import type { UserRuntime } from "@/lib/runtime/caller";

/** One that takes another's place always fits. */
export function requireRoomFor(
  { scope, ref }: Pick<Binding, "scope" | "ref">,
  all: readonly Binding[],
): void {
  const others = all.filter((each) => each.scope !== scope || each.ref !== ref);
  if (others.length >= BINDING_LIMITS.perUser)
    throw new AppError("invalid", `There is room for ${BINDING_LIMITS.perUser} bindings. Remove one first.`);
}

/** An empty text removes it. With a `conversationId`, it is the agent's doing. */
export async function savePurpose(
  change: Change,
  { scope, room }: { scope: ScopeKey; room: Room },
  text: string,
  conversationId?: string,
): Promise<void> {
  const binding = { scope, ref: PURPOSE_REF };
  if (text) {
    requireRoomFor(binding, await readBindings(change));
    putBinding(change, { ...binding, effect: "include", text, room });
  } else removeBinding(change, binding);
  change.audit({
    type: "decision",
    action: "place.purpose_set",
    actor: conversationId ? "agent" : "user",
    conversationId,
    facts: { layer: layerOf(scope) },
    content: { scope, purpose: text },
  });
}

/** It goes to the channel, so that the next thread there need not ask, unless this thread has one of its own. */
export function setPurposeFromChat(user: UserRuntime, conversationId: string, text: string): Promise<void> {
  return user.change(async (change) => {
    const [{ room }, all] = await Promise.all([
      requireConversation(change, conversationId),
      readBindings(change),
    ]);
    if (!room) throw new AppError("conflict", "This conversation is not held in a room.");
    const narrowest = scopesOfRoom(room).at(-1);
    const own = all.find(({ scope, ref }) => scope === narrowest && ref === PURPOSE_REF);
    await savePurpose(change, { scope: own?.scope ?? channelScope(room), room }, text, conversationId);
  });
}
