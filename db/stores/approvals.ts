import { and, asc, eq, sql } from "drizzle-orm";
import type { Decision, Rule } from "@/engine/policy/sentinels";
import { prepared } from "../prepared";
import { approvalRules, approvals } from "../schema/approvals";
import type { Change, Scope } from "../scope";

export type Approval = typeof approvals.$inferSelect;

const ofUser = ({ userId }: Scope) => eq(approvals.userId, userId);
const pending = eq(approvals.status, "pending");

export function insertApproval(
  change: Change,
  approval: Omit<Approval, "userId" | "status" | "createdAt">,
): void {
  change.write(change.db.insert(approvals).values({ ...approval, userId: change.userId }));
}

export async function findApproval(scope: Scope, id: string): Promise<Approval | undefined> {
  const [approval] = await scope.db
    .select()
    .from(approvals)
    .where(and(eq(approvals.id, id), ofUser(scope)));
  return approval;
}

export function listPendingApprovals(scope: Scope): Promise<Approval[]> {
  return scope.db
    .select()
    .from(approvals)
    .where(and(ofUser(scope), pending))
    .orderBy(asc(approvals.createdAt));
}

const decisions = prepared((db) => {
  const { id, tool, input, status } = approvals;
  return db
    .select({ id, tool, input, status })
    .from(approvals)
    .where(
      and(
        eq(approvals.conversationId, sql.placeholder("conversationId")),
        eq(approvals.turnId, sql.placeholder("id")),
        eq(approvals.userId, sql.placeholder("userId")),
      ),
    );
});

export function listDecisions(
  { db, userId }: Scope,
  { id, conversationId }: { id: string; conversationId: string },
): Promise<Decision[]> {
  return decisions(db).execute({ userId, id, conversationId });
}

export function setApprovalStatus(change: Change, id: string, status: Approval["status"]): void {
  change.write(
    change.db
      .update(approvals)
      .set({ status })
      .where(and(eq(approvals.id, id), ofUser(change))),
  );
}

export function withdrawApprovals(change: Change, turnId: string): void {
  const waiting = and(ofUser(change), pending, eq(approvals.turnId, turnId));
  change.write(change.db.update(approvals).set({ status: "withdrawn" }).where(waiting));
}

const rules = prepared((db) => {
  const { id, tool, target } = approvalRules;
  return db
    .select({ id, tool, target })
    .from(approvalRules)
    .where(eq(approvalRules.userId, sql.placeholder("userId")))
    .orderBy(tool, target);
});

export const readRules = ({ db, userId }: Scope): Promise<Rule[]> => rules(db).execute({ userId });

export function insertRule(change: Change, rule: Rule): void {
  change.write(
    change.db
      .insert(approvalRules)
      .values({ ...rule, userId: change.userId })
      .onConflictDoNothing(),
  );
}

export function removeRule(change: Change, id: string): void {
  change.write(
    change.db
      .delete(approvalRules)
      .where(and(eq(approvalRules.id, id), eq(approvalRules.userId, change.userId))),
  );
}
