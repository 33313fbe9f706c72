import { randomUUID } from "node:crypto";
import { z } from "zod";
import { countAutomations, insertAutomation } from "@/db/stores/automations";
import { readStanding } from "@/db/stores/standing";
import { AUTOMATION_LIMITS } from "@/engine/automation/automation";
import { nameOfSpec } from "@/engine/automation/plan";
import { toMicros } from "@/engine/budget/budget";
import { AppError } from "@/engine/errors";
import { routeCall } from "@/engine/router/route-call";
import { refuseIfSpent } from "@/lib/budget/refuse-if-spent";
import { jobKind } from "@/lib/jobs/job";
import { startRun } from "@/lib/jobs/start-run";
import { openModels } from "@/lib/providers/open-model";
import { requireKey, resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { NewAutomation } from "./schemas";

export const AUTOMATION_JOB = jobKind(
  "automation",
  z.object({ id: z.string(), name: z.string(), spec: z.string(), slot: z.string() }),
);

/** Stores a spec and has the model plan it. Nothing else is done until the user confirms the steps. */
export async function startAutomation(user: UserRuntime, order: NewAutomation): Promise<{ id: string }> {
  const { runtime, userId } = user;
  const { slots, redact } = await resolveSlots(runtime, user);
  const models = await openModels(runtime, slots);
  const askedSlot = order.slot || null;
  requireKey(slots, askedSlot);
  if (askedSlot && !models.some(({ slot }) => slot === askedSlot))
    throw new AppError("invalid", `slot: there is no slot "${askedSlot}".`);
  const spec = redact(order.spec);
  const name = order.name ? redact(order.name) : nameOfSpec(spec);

  const started = await user.change(async (change) => {
    const key = order.requestId;
    const [standing, count] = await Promise.all([readStanding(change), countAutomations(change)]);
    const slot = askedSlot ?? routeCall("background", { ...standing, models, askedSlot }).chain[0].slot;
    const [id, budgetMicros] = [randomUUID(), toMicros(order.budgetUsd)];
    const about = { id, key, conversationId: id, origin: `automation:${id}`, budgetMicros };
    const run = await startRun(change, AUTOMATION_JOB, {
      ...about,
      title: name,
      input: { id, name, spec, slot },
      startedBy: "user",
    });
    if (!run.isNew) return run;
    refuseIfSpent({ ...standing, models, askedSlot: slot });
    if (count >= AUTOMATION_LIMITS.kept)
      throw new AppError("invalid", `You have ${count} automations. Delete some first.`);
    insertAutomation(change, { id, name, spec, slot, budgetMicros, status: "planning" });
    return run;
  });
  runtime.jobs.wake(userId);
  return { id: started.id };
}
