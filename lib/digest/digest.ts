import { databaseOutage } from "@/db/outage";
import type { Change } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import { dropUndigested, findUndigested, takeUndigested, usersWithUndigested } from "@/db/stores/undigested";
import type { LogDraft } from "@/engine/logs/log-entry";
import { asksToForget } from "@/engine/memory/memorable";
import { writeLogs } from "@/lib/logs/write-logs";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Batch } from "./digester";
import { DIGESTERS } from "./digesters";

/** A batch holds the user's lock and the processor, for which a new message would wait. */
const BATCH_TURNS = 16;

/** Resolves to whether more may be waiting. */
async function digestBatch(change: Change, through: number, limit: number): Promise<boolean> {
  const [turns, { settings }] = await Promise.all([
    takeUndigested(change, through, limit),
    readStanding(change),
  ]);
  if (turns.length === 0) return false;
  const drafts: (LogDraft & { at: number })[] = [];
  const log: Batch["log"] = ({ id, conversationId, endedAt, parts }, draft) => {
    if (asksToForget(parts)) return;
    drafts.push({ conversationId, ...draft, at: draft.at ?? endedAt, data: { turnId: id, ...draft.data } });
  };
  for (const digester of DIGESTERS) await digester({ change, settings, turns, log });
  writeLogs(
    change,
    settings,
    drafts.sort((a, b) => a.at - b.at),
  );
  return turns.length === limit;
}

/** A turn that a digester cannot take must not keep the engine from learning for good. */
async function digestOneByOne(user: UserRuntime, through: number): Promise<void> {
  for (
    let next = await findUndigested(user);
    next && next.first <= through;
    next = await findUndigested(user)
  ) {
    const { first } = next;
    await user
      .change((change) => digestBatch(change, first, 1))
      .catch(async (error) => {
        if (databaseOutage(error)) throw error;
        await user.change((change) => {
          dropUndigested(change, first);
          const content = "The engine could not learn from one answer. The server's log has the details.";
          change.audit({
            type: "alert",
            action: "hmmm",
            actor: "system",
            facts: { code: "not_learnt" },
            content,
          });
        });
        user.runtime.log("The engine could not learn from a turn", error);
      });
  }
}

/** Learns from every turn of the user's that has ended. Whatever shows or changes the engine's state calls it first. */
export async function catchUp(user: UserRuntime): Promise<void> {
  const waiting = await findUndigested(user);
  if (!waiting) return;
  try {
    while (await user.change((change) => digestBatch(change, waiting.last, BATCH_TURNS)));
  } catch {
    await digestOneByOne(user, waiting.last);
  }
}

export async function digestAll(runtime: Runtime): Promise<void> {
  for (const userId of await usersWithUndigested(runtime.database.db))
    await catchUp(runtimeFor(runtime, userId));
}
