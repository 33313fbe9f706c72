import { Badge } from "@/components/ui/badge";
import type { RunSummary } from "@/engine/jobs/run-view";

const STATES = {
  queued: { words: "Next in line", variant: "default" },
  held: { words: "Held", variant: "warning" },
  running: { words: "Running", variant: "success" },
  waiting: { words: "Running", variant: "success" },
  asking: { words: "Waits for you", variant: "warning" },
  done: { words: "Done", variant: "default" },
  failed: { words: "Failed", variant: "destructive" },
  cancelled: { words: "Cancelled", variant: "default" },
} as const;

export function RunBadge({ status, heldBecause, waitsForUser }: RunSummary) {
  const { words, variant } = STATES[heldBecause ? "held" : waitsForUser ? "asking" : status];
  return <Badge variant={variant}>{words}</Badge>;
}
