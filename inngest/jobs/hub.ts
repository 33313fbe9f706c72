import { AppError, isAppError } from "@/engine/errors";
import { conduct } from "@/engine/hub/conduct";
import { describeCall } from "@/engine/hub/describe";
import { HUB_LIMITS } from "@/engine/hub/patterns";
import { seatOf } from "@/engine/hub/plan";
import { HUB_JOB } from "@/lib/hub/job";
import { brokenOff } from "@/lib/hub/step-outcome";
import { defineJob } from "@/lib/jobs/job";

export const hubJob = defineJob(HUB_JOB, {
  label: "Hub",
  perUser: 4,
  href: ({ id }) => `/hub/${id}`,

  async run(run, { plan }) {
    const results = await conduct(plan, async (call, prompt) => {
      const { slot, outputTokens } = seatOf(plan, call.slotIdx);
      const label = { name: call.id, title: describeCall(plan, call) };
      try {
        return await run.ask(label, {
          slot,
          prompt,
          cause: "hub",
          maxOutputTokens: outputTokens,
          timeoutMs: HUB_LIMITS.callMs,
        });
      } catch (error) {
        if (isAppError(error)) return brokenOff(error.message);
        throw error;
      }
    });
    const answers = results.filter(({ error }) => !error).length;
    if (answers === 0) throw new AppError("upstream", "No model gave an answer.");
    return { calls: results.length, answers };
  },
});
