import { z } from "zod";
import { PLANS } from "@/engine/billing/catalogue";
import { allTerms } from "./terms";

/** All that the owner is shown of a user. */
export const member = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(["owner", "member"]),
  createdAt: z.iso.datetime(),
  suspended: z.boolean(),
  hasSecondFactor: z.boolean(),
  plan: z.enum(PLANS).nullable(),
  costUsd: z.number().describe("Spent on the owner's keys in this UTC month"),
  terms: allTerms.partial().describe("What is set for this member alone"),
});
export type Member = z.infer<typeof member>;

export const memberDetails = member.extend({
  inForce: allTerms,
  complimentary: z.enum(PLANS).nullable().describe("The plan that the owner gives for free"),
  creditsUsd: z.number(),
});
export type MemberDetails = z.infer<typeof memberDetails>;

const amounts = z.object({
  revenueUsd: z.number().describe("Less refunds and lost disputes, and before Stripe's fees"),
  costUsd: z.number().describe("Spent on the owner's keys"),
});
export type Amounts = z.infer<typeof amounts>;

export const revenueReport = z.object({
  months: z.array(amounts.extend({ month: z.string() })).describe("The last twelve, oldest first"),
  month: z.string(),
  users: z
    .array(amounts.extend({ id: z.string().nullable(), email: z.string().nullable() }))
    .describe("Deleted accounts share one entry, with no id"),
  moreUsers: z.int(),
});
export type RevenueReport = z.infer<typeof revenueReport>;
