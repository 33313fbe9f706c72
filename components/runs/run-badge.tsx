import { Badge } from "@/components/ui/badge";
import type { RunSummary } from "@/engine/jobs/run-view";

const STATES = {
  queued: { words: "Next in line", variant: "default" },
  held: { words: "Held", variant: "warning" },
  running: { words: "Running", variant: "success" },
  waiting: { words: "In progress", variant: "success" },
  done: { words: "Done", variant: "default" },
  failed: { words: "Failed", variant: "destructive" },
  cancelled: { words: "Cancelled", variant: "default" },
} as const;

export function RunBadge({ status, heldBecause }: Pick<RunSummary, "status" | "heldBecause">) {
  const { words, variant } = STATES[heldBecause ? "held" : status];
  return <Badge variant={variant}>{words}</Badge>;
}
