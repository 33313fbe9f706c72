import { Badge } from "@/components/ui/badge";
import type { AutomationStatus } from "@/engine/automation/automation";

const STATES = {
  planning: { words: "Planning", variant: "success" },
  proposed: { words: "Waits for you", variant: "warning" },
  running: { words: "Running", variant: "success" },
  done: { words: "Done", variant: "default" },
  failed: { words: "Failed", variant: "destructive" },
  cancelled: { words: "Cancelled", variant: "default" },
} as const;

export function AutomationBadge({ status }: { status: AutomationStatus }) {
  return <Badge variant={STATES[status].variant}>{STATES[status].words}</Badge>;
}
