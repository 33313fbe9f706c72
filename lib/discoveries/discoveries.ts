import { randomUUID } from "node:crypto";
import type { Scope } from "@/db/scope";
import { insertConversation, markConversation, setTitle } from "@/db/stores/conversations";
import { findDiscovery, listDrafts, markOpened, removeDiscovery } from "@/db/stores/discoveries";
import { insertEntry } from "@/db/stores/entries";
import { wakeHeartbeat } from "@/db/stores/heartbeat";
import { decision } from "@/engine/audit/decision";
import { notFound } from "@/engine/errors";
import { type Discovery, openingOf } from "@/engine/heartbeat/discovery";
import { lineIdOf } from "@/engine/heartbeat/feed-seeds";
import { withoutLines } from "@/engine/seeds/lines";
import type { UserRuntime } from "@/lib/runtime/caller";
import { eraseFromSeeds } from "@/lib/seeds/forget-seeds";

async function requireDiscovery(scope: Scope, id: string): Promise<Discovery> {
  const discovery = await findDiscovery(scope, id);
  if (!discovery) throw notFound("draft");
  return discovery;
}

export const listDiscoveries = (user: UserRuntime) => listDrafts(user);

/** Makes a conversation of a draft, which costs nothing until the user replies. A second tap finds the same one. */
export function openDiscovery(user: UserRuntime, id: string): Promise<{ conversationId: string }> {
  return user.change(async (change) => {
    const discovery = await requireDiscovery(change, id);
    if (discovery.conversationId) return { conversationId: discovery.conversationId };
    const [conversationId, headId] = [randomUUID(), randomUUID()];
    insertConversation(change, { id: conversationId, headId, title: discovery.title });
    // It keeps this name, and no model is asked for another.
    setTitle(change, conversationId, discovery.title);
    if (discovery.url) markConversation(change, conversationId);
    const parts = openingOf(discovery);
    insertEntry(change, {
      id: headId,
      conversationId,
      parentId: null,
      role: "assistant",
      parts,
      outcome: "done",
    });
    markOpened(change, id, conversationId);
    wakeHeartbeat(change);
    change.audit(decision("discovery.opened", { conversationId, refs: [id] }));
    return { conversationId };
  });
}

/** Its line goes from the seeds too. It stays seen, so it does not come back. */
export function dismissDiscovery(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    await requireDiscovery(change, id);
    await eraseFromSeeds(change, (seed) => withoutLines(seed, (line) => line.id === lineIdOf(id)));
    removeDiscovery(change, id);
    wakeHeartbeat(change);
    change.audit(decision("discovery.dismissed", { refs: [id] }));
  });
}
