import { z } from "zod";
import { HUB_JOB_NAME } from "@/db/stores/hub-runs";
import { planSchema } from "@/engine/hub/plan";
import { jobKind } from "@/lib/jobs/job";

const hubInput = z.object({
  plan: planSchema,
  /** Of the request, by which a resend is told from another request under the same id. */
  digest: z.string(),
  /** It began in a private chat, so what is continued from it is not remembered. */
  private: z.boolean(),
  /** For the conversation that continuing from it would begin. */
  projectId: z.string().nullable(),
});

export type HubInput = z.infer<typeof hubInput>;

export const HUB_JOB = jobKind(HUB_JOB_NAME, hubInput);
