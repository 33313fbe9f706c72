import { findRunByKey } from "@/db/stores/runs";
import { canonicalJson } from "@/engine/audit/chain";
import { AppError } from "@/engine/errors";
import { haltError } from "@/engine/model/standing";
import { refuseIfUnaffordable } from "@/lib/budget/refuse-if-spent";
import { startRun } from "@/lib/jobs/start-run";
import type { UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";
import { HUB_JOB } from "./job";
import { type AskingTurn, planRun } from "./plan-run";
import type { HubRequest } from "./schemas";

/** Stores a run and sets it going, or finds the one that this request began before. It is the server's from then on. */
export async function startHubRun(
  user: UserRuntime,
  { requestId, ...question }: HubRequest,
  turn?: AskingTurn,
): Promise<string> {
  const key = requestId ? `${turn?.turnId ?? "request"} ${requestId}` : undefined;
  const digest = sha256(canonicalJson(question));
  const id = await user.change(async (change) => {
    const resent = key === undefined ? undefined : await findRunByKey(change, HUB_JOB.name, key);
    if (resent && HUB_JOB.input.parse(resent.input).digest !== digest)
      throw new AppError(
        "conflict",
        "That requestId was used for another request. Give this one an id of its own.",
      );
    if (resent) return resent.id;

    const { plan, place, models, budget, halt } = await planRun(user.runtime, change, question, turn);
    if (halt) throw haltError(halt);
    for (const model of models) refuseIfUnaffordable(budget, model);

    const started = await startRun(change, HUB_JOB, {
      key,
      title: plan.prompt,
      input: { plan, digest, ...place },
      startedBy: turn ? "agent" : "user",
      conversationId: question.conversationId ?? undefined,
      parentRunId: turn?.runId,
      forTurnId: turn?.turnId,
    });
    return started.id;
  });
  user.runtime.jobs.wake(user.userId);
  return id;
}
