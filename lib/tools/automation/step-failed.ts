import { z } from "zod";
import { STEP_FAILED } from "@/engine/automation/orders";
import { defineTool } from "../context";

/** The call is the result: the automation's job reads it from the answer. */
export const stepFailed = defineTool({
  name: STEP_FAILED,
  description: "Report that this step of the automation cannot be done, which halts it and tells the user.",
  input: z.object({
    reason: z.string().trim().min(1).max(500).describe("For the user, in at most 500 characters"),
  }),
  effect: "read",
  capability: "core",
  forJobs: true,
  summarize: () => "Report that this step cannot be done",
  run: async () => ({
    text: "The automation will halt. Call no further tool, and say in a sentence what is needed.",
  }),
});
