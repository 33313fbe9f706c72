import type { z } from "zod";
import { findBySecret, findSchedule, updateSchedule } from "@/db/stores/schedules";
import { insertDelivery, removeOldDeliveries, tallyDeliveries } from "@/db/stores/webhook-deliveries";
import { DAY_MS } from "@/engine/calendar";
import { AppError } from "@/engine/errors";
import { callsModel, SCHEDULE_LIMITS } from "@/engine/schedules/schedule";
import { MINUTE_MS } from "@/engine/time-zone";
import { refuseIfSuspended } from "@/lib/members/refusals";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { randomSecret, sha256 } from "@/lib/secrets/digest";
import { signChange } from "./author";
import { readDelivery } from "./read-delivery";
import { createSchedule } from "./schedules";
import type { newSchedule } from "./schemas";
import { NO_SECRET } from "./sender-secret";
import { triggerOf } from "./triggers";
import { requireSchedule } from "./views";

const { deliveriesAnHour, waitingDeliveries, waitingBytes } = SCHEDULE_LIMITS;
const KEYS_KEPT_MS = 7 * DAY_MS;

const noSuchWebhook = () =>
  new AppError("not_found", "No webhook has this address. It may have been replaced.");

/** The only time that it is given out. An earlier address stops working. */
export async function newAddress(
  user: UserRuntime,
  id: string,
  origin: string,
): Promise<{ address: string }> {
  // In the form of an API token, so that it is taken out of every prompt and log, and no tool is let use it.
  const secret = `a0p_${randomSecret()}`;
  await user.change(async (change) => {
    const { trigger } = await requireSchedule(change, id);
    const { hasAddress, sender } = triggerOf(trigger);
    if (!hasAddress) throw new AppError("conflict", "That schedule is not a webhook.");
    await signChange(change, "schedule.address_made", id);
    // A new address takes a new subscription, which begins with a handshake of its own.
    updateSchedule(change, id, { secretDigest: sha256(secret), ...(sender?.handshake && NO_SECRET) });
  });
  return { address: `${origin}/api/webhooks/${secret}` };
}

export async function createWithAddress(
  user: UserRuntime,
  wanted: z.output<typeof newSchedule>,
  origin: string,
) {
  const view = await createSchedule(user, wanted);
  if (!view.webhook) return { ...view, address: undefined };
  return {
    ...view,
    webhook: { ...view.webhook, hasAddress: true },
    ...(await newAddress(user, view.id, origin)),
  };
}

/** It is stored before it is acknowledged. */
export async function receiveDelivery(
  runtime: Runtime,
  secret: string,
  request: Request,
): Promise<{ duplicate: boolean; ignored?: boolean }> {
  const digest = sha256(secret);
  const found = await findBySecret(runtime.database.db, digest);
  if (!found) throw noSuchWebhook();
  const { id } = found;
  const user = runtimeFor(runtime, found.userId);
  const [addressed, { redact }] = await Promise.all([
    requireSchedule(user, id),
    resolveSlots(runtime, user),
    refuseIfSuspended(user),
  ]);
  const delivery = await readDelivery(user, addressed, request);
  if (!delivery) return { duplicate: false, ignored: true };
  const body = redact(delivery.text);
  const key = delivery.key ? sha256(delivery.key) : null;
  const now = runtime.clock.now();

  const receipt = await user.change(async (change) => {
    const since = new Date(now - 60 * MINUTE_MS);
    const [schedule, tally] = await Promise.all([
      findSchedule(change, id),
      tallyDeliveries(change, id, { since, key }),
    ]);
    if (schedule?.secretDigest !== digest) throw noSuchWebhook();
    if (tally.repeats > 0) return { duplicate: true };
    if (schedule.status === "paused")
      throw new AppError("conflict", "This webhook is paused, so nothing was taken.");
    if (tally.recent >= deliveriesAnHour)
      throw new AppError(
        "rate_limited",
        `A webhook takes at most ${deliveriesAnHour} deliveries an hour.`,
        600,
      );

    const { openRunId, action, tools } = schedule;
    // A run with tools may have made this call itself, by whatever detour. Such a delivery is kept, but starts nothing.
    const mayBeOwn = openRunId !== null && callsModel(action) && tools.length > 0;
    if (!mayBeOwn) updateSchedule(change, id, { dueAt: new Date(now) });
    const isFull =
      tally.waiting >= waitingDeliveries || tally.waitingBytes + Buffer.byteLength(body) > waitingBytes;
    // It is refused, but must still start the run that makes room.
    if (isFull && tally.waiting > 0) return undefined;

    removeOldDeliveries(change, id, new Date(now - KEYS_KEPT_MS));
    insertDelivery(change, { scheduleId: id, key, body, receivedAt: new Date(now) });
    change.audit({ type: "decision", action: "schedule.called", actor: "system", refs: [id] });
    return { duplicate: false };
  });
  if (receipt) return receipt;
  throw new AppError(
    "rate_limited",
    "Earlier deliveries are still waiting. Send this one again in a minute.",
    60,
  );
}
