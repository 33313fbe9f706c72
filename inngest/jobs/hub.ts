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
    let refusal: string | undefined;
    const results = await conduct(plan, async (call, prompt) => {
      const { slot, outputTokens } = seatOf(plan, call.slotIdx);
      const label = { name: call.id, title: describeCall(plan, call) };
      try {
        const reply = await run.ask(label, {
          slot,
          prompt,
          cause: "hub",
          maxOutputTokens: outputTokens,
          timeoutMs: HUB_LIMITS.callMs,
        });
        if (reply.refused) refusal ??= reply.error;
        return reply;
      } catch (error) {
        if (isAppError(error)) return brokenOff(error.message);
        throw error;
      }
    });
    // As a failure it can be retried once the limit allows it.
    if (refusal) throw new AppError("over_budget", refusal);
    const answers = results.filter(({ error }) => !error).length;
    if (answers === 0) throw new AppError("upstream", "No model gave an answer.");
    return { calls: results.length, answers };
  },
});
