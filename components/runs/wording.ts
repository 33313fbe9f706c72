import { formatUsd } from "@/components/spend/format";
import type { Starter } from "@/engine/jobs/run";
import type { RunSummary } from "@/engine/jobs/run-view";

export const STARTED_BY: Record<Starter, string> = {
  user: "You",
  agent: "The agent",
  schedule: "A schedule",
  webhook: "A webhook",
  heartbeat: "The heartbeat",
  system: "a0p itself",
};

export function costOfRun({ costMicros, unpriced }: Pick<RunSummary, "costMicros" | "unpriced">): string {
  const known = formatUsd(costMicros / 1e6);
  if (!unpriced) return known;
  return costMicros > 0 ? `more than ${known}` : "price unknown";
}
