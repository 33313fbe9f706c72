import type { Change } from "@/db/scope";
import { findRun } from "@/db/stores/runs";
import { ORIGIN_PREFIX } from "@/db/stores/schedules";
import { AppError } from "@/engine/errors";

/** The agent, where a tool and not the user makes a change. */
export interface Author {
  conversationId: string;
  runId?: string;
}

/**
 * Puts a change to a schedule on the chain. It refuses one that a schedule's run has led to, however far back: a new
 * schedule begins a new lineage, and so would be a way round it.
 */
export async function signChange(change: Change, action: string, id: string, agent?: Author): Promise<void> {
  const run = agent?.runId === undefined ? undefined : await findRun(change, agent.runId);
  if (run?.lineage.some((origin) => origin.startsWith(ORIGIN_PREFIX)))
    throw new AppError("conflict", "Work that a schedule began may not make, change or start schedules.");
  const by = agent ? "agent" : "user";
  change.audit({
    type: "decision",
    action,
    actor: by,
    conversationId: agent?.conversationId,
    refs: [id],
    facts: { by },
  });
}
