import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { insertDiscovery } from "@/db/stores/discoveries";
import type { Discovery } from "@/engine/heartbeat/discovery";
import { withDiscovery } from "@/engine/heartbeat/feed-seeds";
import type { Settings } from "@/engine/settings/registry";
import { notify } from "@/lib/notifications/notify";
import { readMemory, saveMemory } from "@/lib/seeds/memory";

export type Draft = Omit<Discovery, "id" | "conversationId" | "createdAt">;

/** Stores one run's drafts, adds a line of each to the seeds, and tells the user once. */
export async function keepDrafts(
  change: Change,
  settings: Settings,
  drafts: readonly Draft[],
  now: number,
): Promise<void> {
  const createdAt = new Date(now).toISOString();
  const discoveries = drafts.map((draft) => ({
    ...draft,
    id: randomUUID(),
    conversationId: null,
    createdAt,
  }));
  const [first, ...others] = discoveries;
  if (!first) return;
  for (const discovery of discoveries) insertDiscovery(change, discovery);
  const facts = { source: first.source, drafts: discoveries.length };
  change.audit({
    type: "decision",
    action: "discovery.drafted",
    actor: "agent",
    refs: discoveries.map(({ id }) => id),
    facts,
  });
  notify(change, {
    kind: "discovery",
    title: others.length > 0 ? `${first.title}, and ${others.length} more` : first.title,
    body: first.summary,
    href: "/console/heartbeat#discoveries",
    conversationId: first.aboutId ?? undefined,
  });

  if (!settings.memoryInjection) return;
  const memory = await readMemory(change);
  // The best comes last, and so stays longest.
  const seeds = discoveries.reduceRight((fed, each) => withDiscovery(fed, each, now), memory.seeds);
  saveMemory(change, memory, { ...memory, seeds });
}
