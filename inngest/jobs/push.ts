import { defineJob } from "@/lib/jobs/job";
import { PUSH_JOB, pushToDevice } from "@/lib/notifications/send-pushes";

export const pushJob = defineJob(PUSH_JOB, {
  label: "Push",
  perUser: 2,
  harmless: true,

  async run(run, { notifications, devices }) {
    // A device that fails must not end the run before the others have theirs.
    const sent = await Promise.allSettled(
      devices.map((id, at) =>
        run.step({ name: `device-${at}`, title: `Send to device ${at + 1}` }, ({ signal }) =>
          pushToDevice(run.user, id, notifications, signal),
        ),
      ),
    );
    const failure = sent.find((each) => each.status === "rejected");
    if (failure) throw failure.reason;
  },

  href: () => "/inbox/settings",
});
