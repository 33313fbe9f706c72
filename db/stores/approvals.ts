import { and, asc, eq } from "drizzle-orm";
import type { Decision, Rule } from "@/engine/policy/sentinels";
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

export function listDecisions(
  scope: Scope,
  turn: { id: string; conversationId: string },
): Promise<Decision[]> {
  const { id, tool, input, status } = approvals;
  return scope.db
    .select({ id, tool, input, status })
    .from(approvals)
    .where(
      and(eq(approvals.conversationId, turn.conversationId), eq(approvals.turnId, turn.id), ofUser(scope)),
    );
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

export function readRules({ db, userId }: Scope): Promise<Rule[]> {
  const { id, tool, target } = approvalRules;
  return db
    .select({ id, tool, target })
    .from(approvalRules)
    .where(eq(approvalRules.userId, userId))
    .orderBy(tool, target);
}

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
