import type { Change } from "@/db/scope";
import { insertSnapshot } from "@/db/stores/seed-snapshots";
import type { LogDraft } from "@/engine/logs/log-entry";
import type { SnapshotReason } from "@/engine/seeds/snapshot";
import { memoryEntry } from "./log-entries";
import type { Memory } from "./memory";
import { seal } from "./seal";

/** Gives what the log should say of it. */
export function takeSnapshot(change: Change, memory: Memory, reason: SnapshotReason): LogDraft {
  const { requests } = memory.activity;
  const seeds = memory.seeds.map((seed) => seal(change.userId, seed));
  insertSnapshot(change, { at: new Date(), reason, requests, seeds, projections: memory.imported ?? null });
  return memoryEntry("snapshot", `A snapshot was taken at request ${requests}`, { reason, requests });
}
