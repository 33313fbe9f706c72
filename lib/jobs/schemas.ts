import { z } from "zod";
import { RUN_STATUSES, STARTERS, STEP_STATUSES } from "@/engine/jobs/run";
import { instant, pageLimit } from "@/lib/http/common-schemas";

const name = z.string().regex(/^[\w:.-]{1,128}$/, "must be a name or an id");

export const runsQuery = z.object({
  job: name.optional(),
  status: z.enum(RUN_STATUSES).optional(),
  routine: z.stringbool().optional().describe("Also list routine work that went well"),
  before: name.optional().describe("The id of the last run of the page before"),
  limit: pageLimit,
});

export const runSummary = z.object({
  id: z.string(),
  job: z.string(),
  label: z.string(),
  title: z.string(),
  status: z.enum(RUN_STATUSES),
  startedBy: z.enum(STARTERS),
  heldBecause: z.string().nullable().describe("Why it is still `queued`, where that is not for want of room"),
  waitsForUser: z.boolean().describe("It stands still until you approve or confirm something"),
  error: z.string().nullable(),
  costMicros: z.int().describe("Whole micro-dollars, of the calls whose price is known"),
  unpriced: z.boolean().describe("Some call's price is not known"),
  budgetMicros: z.int().nullable(),
  canRetry: z.boolean(),
  href: z.string().nullable().describe("The page that shows what came of it"),
  createdAt: instant,
  endedAt: instant.nullable(),
});

export const runView = runSummary.extend({
  notice: z.string().nullable().describe("Why it may be standing still"),
  result: z.unknown(),
  steps: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      status: z.enum(STEP_STATUSES),
      error: z.string().nullable().describe("A step that is `done` has one if its model or its turn failed"),
      costMicros: z.int().nullable(),
      conversationId: z.string().nullable(),
      startedAt: instant,
      endedAt: instant.nullable(),
    }),
  ),
});
