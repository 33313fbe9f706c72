import { z } from "zod";
import { clearOwed, findNotifications, listUsersOwed, readOwed } from "@/db/stores/notifications";
import { readDevices } from "@/db/stores/push-devices";
import { pushMessages } from "@/engine/notifications/push-message";
import { planPushes } from "@/engine/notifications/push-plan";
import { jobKind } from "@/lib/jobs/job";
import { startRun } from "@/lib/jobs/start-run";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import { eachApart } from "@/lib/runtime/each-apart";
import type { Runtime } from "@/lib/runtime/runtime";
import { pushTo } from "./devices";

export const PUSH_JOB = jobKind(
  "push",
  z.object({ notifications: z.array(z.string()), devices: z.array(z.string()) }),
);

/** Hands each push whose time has come to a job, in the commit in which it stops being owed. */
export async function startOwedPushes(runtime: Runtime, now: number): Promise<void> {
  await eachApart(await listUsersOwed(runtime.database.db), async ({ userId, settings }) => {
    const user = runtimeFor(runtime, userId);
    // All through quiet hours there is nothing to do, and so no lock to take.
    const likely = planPushes(await readOwed(user), settings, now);
    if (likely.send.length + likely.drop.length === 0) return;
    await user.change(async (change) => {
      const [owed, devices] = await Promise.all([readOwed(change), readDevices(change)]);
      const { send, drop } = planPushes(owed, settings, now);
      clearOwed(change, [...send, ...drop]);
      if (send.length === 0 || devices.length === 0) return;
      const input = { notifications: send, devices: devices.map(({ id }) => id) };
      await startRun(change, PUSH_JOB, {
        title: "Push notifications",
        input,
        startedBy: "system",
        routine: true,
      });
    });
    runtime.jobs.wake(userId);
  });
}

/** What has been read or deleted meanwhile is left out. */
export async function pushToDevice(user: UserRuntime, deviceId: string, ids: string[], signal: AbortSignal) {
  const [devices, notifications] = await Promise.all([readDevices(user), findNotifications(user, ids)]);
  const device = devices.find(({ id }) => id === deviceId);
  for (const message of pushMessages(notifications.filter(({ read }) => !read)))
    if (!device || !(await pushTo(user, device, message, signal))) return;
}
