import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Change } from "@/db/scope";
import { readBillingAccount, saveBillingAccount } from "@/db/stores/billing-accounts";
import { appendCredits, sumEntries } from "@/db/stores/credits";
import { wakeHeartbeat } from "@/db/stores/heartbeat";
import { readEmail } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import { CATALOGUE, PLANS, type Plan } from "@/engine/billing/catalogue";
import { toMicros } from "@/engine/budget/budget";
import { formatUsd } from "@/engine/budget/format-usd";
import { AppError, notFound } from "@/engine/errors";
import { isCleanText } from "@/engine/text/clean-text";
import { notify } from "@/lib/notifications/notify";
import type { Caller } from "@/lib/runtime/caller";

const AMOUNT = "must be an amount in US dollars from 0.01 to 10000";

export const complimentaryPlan = z.object({
  plan: z.enum(PLANS).nullable().describe("Null takes the gift back"),
});

export const creditGrant = z.object({
  usd: z.number({ error: AMOUNT }).min(0.01, AMOUNT).max(10_000, AMOUNT),
  note: z.string().trim().max(200).refine(isCleanText, "holds a NUL byte or half of a character").optional(),
  key: z
    .string()
    .regex(/^[\w-]{1,100}$/, "must be up to 100 letters, digits, hyphens and underscores")
    .optional()
    .describe("Sending the same key again grants nothing more"),
});

interface Gift {
  action: string;
  facts: { plan: Plan | null } | { micros: number };
  /** Resolves to false if the member has it already. */
  enter(change: Change): Promise<boolean>;
}

/** Gifts work with billing off too, so that members can be provided for before it is turned on. */
async function give(owner: Caller, userId: string, { action, facts, enter }: Gift): Promise<void> {
  if (owner.user.role !== "owner") throw new AppError("forbidden", "Only the owner can do that.");
  const isNew = await owner.runtime.database.change(userId, async (change) => {
    if (!(await readEmail(change))) throw notFound("user");
    if (!(await enter(change))) return false;
    change.audit({ type: "decision", action: `${action}_received`, actor: "system", facts });
    return true;
  });
  if (isNew)
    await owner.change((change) => change.audit(decision(`${action}_given`, { refs: [userId], facts })));
}

/** It holds until it is taken back, beside whatever the member pays for. A complimentary Founder takes no seat. */
export function setComplimentaryPlan(
  owner: Caller,
  userId: string,
  { plan }: z.infer<typeof complimentaryPlan>,
): Promise<void> {
  return give(owner, userId, {
    action: "billing.plan",
    facts: { plan },
    async enter(change) {
      if ((await readBillingAccount(change)).complimentary === plan) return false;
      const note = plan ? `The owner gave you ${CATALOGUE[plan].name}` : "The owner ended your free plan";
      saveBillingAccount(change, { complimentary: plan });
      appendCredits(change, { kind: "plan", ref: plan ?? "none", micros: 0, note });
      wakeHeartbeat(change);
      if (change.billed) notify(change, { kind: "budget", title: note, href: "/pricing" });
      return true;
    },
  });
}

export function grantCredits(
  owner: Caller,
  userId: string,
  { usd, note, key = randomUUID() }: z.infer<typeof creditGrant>,
): Promise<void> {
  const micros = toMicros(usd);
  const ref = `grant:${key}`;
  return give(owner, userId, {
    action: "billing.credits",
    facts: { micros },
    async enter(change) {
      if ((await sumEntries(change, [ref])).length > 0) return false;
      appendCredits(change, { kind: "grant", ref, micros, note: note || undefined });
      const title = `The owner gave you ${formatUsd(usd)} in credits`;
      if (change.billed) notify(change, { kind: "budget", title, body: note, href: "/pricing" });
      return true;
    },
  });
}
