import { z } from "zod";
import { itemSchema, PLANS } from "./catalogue";

const plan = z.enum(PLANS).nullable();

export const billingView = z.object({
  enabled: z
    .boolean()
    .describe("False without Stripe's keys: nothing is then charged, and no plan is needed"),
  plan: plan.describe("The best that holds now. The owner needs none"),
  paidPlan: plan,
  complimentary: plan,
  seat: z.number().nullable().describe("The Founder seat that you have, or that is held for you"),
  seatsLeft: z.number(),
  renewal: z
    .object({ state: z.enum(["renews", "ends", "overdue"]), at: z.string() })
    .nullable()
    .describe("Of a subscription that has not ended"),
  clearing: z.array(itemSchema).describe("Bought, with the money still on its way"),
  allowanceUsd: z.number().describe("For this UTC month"),
  allowanceUsedUsd: z.number(),
  allowances: z.record(z.enum(PLANS), z.number()).describe("What each plan includes a month, in USD"),
  balanceUsd: z.number().describe("Of credits. Below zero only after a refund or a dispute"),
  paymentCount: z.number(),
  history: z
    .array(
      z.object({
        id: z.string(),
        at: z.string(),
        title: z.string(),
        note: z.string().nullable(),
        paidUsd: z.number().nullable(),
        creditsUsd: z.number().nullable().describe("What it added to the balance, or took from it"),
      }),
    )
    .describe("The latest 50, newest first, with a day's spending as one"),
});

export type BillingView = z.infer<typeof billingView>;
