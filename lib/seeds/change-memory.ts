import type { Change } from "@/db/scope";
import { decision } from "@/engine/audit/decision";
import type { SnapshotReason } from "@/engine/seeds/snapshot";
import { changeEngine } from "@/lib/digest/change-engine";
import { writeLogs } from "@/lib/logs/write-logs";
import type { UserRuntime } from "@/lib/runtime/caller";
import { memoryEntry } from "./log-entries";
import { type Memory, readMemory, saveMemory } from "./memory";
import { takeSnapshot } from "./take-snapshot";

export interface Decided {
  memory: Memory;
  action: string;
  /** For the log. Neither this nor `facts` may hold a seed's words. */
  summary: string;
  facts?: Record<string, string | number | boolean>;
  /** Keeps a way back to how things stood. */
  snapshot?: SnapshotReason;
}

/** Something that the user does to their seeds: stored, audited and logged in one commit. */
export function changeMemory(
  user: UserRuntime,
  decide: (memory: Memory, change: Change) => Decided | Promise<Decided>,
): Promise<void> {
  return changeEngine(user, async (change, settings) => {
    const before = await readMemory(change);
    const { memory, action, summary, facts, snapshot } = await decide(before, change);
    const taken = snapshot ? [takeSnapshot(change, before, snapshot)] : [];
    saveMemory(change, before, memory);
    change.audit(decision(action, { facts }));
    writeLogs(change, settings, [...taken, memoryEntry(action, summary, facts)]);
  });
}
