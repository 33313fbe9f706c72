import { and, desc, eq } from "drizzle-orm";
import { automations } from "../schema/automations";
import type { Change, Scope } from "../scope";

export type AutomationRow = typeof automations.$inferSelect;

const ofUser = ({ userId }: Scope) => eq(automations.userId, userId);
const own = (scope: Scope, id: string) => and(ofUser(scope), eq(automations.id, id));

export async function findAutomation(scope: Scope, id: string): Promise<AutomationRow | undefined> {
  return (await scope.db.select().from(automations).where(own(scope, id)))[0];
}

/** Newest first. */
export function listAutomationRows(scope: Scope) {
  const { id, name, status, steps, createdAt } = automations;
  return scope.db
    .select({ id, name, status, steps, createdAt })
    .from(automations)
    .where(ofUser(scope))
    .orderBy(desc(createdAt));
}

export const countAutomations = async (scope: Scope): Promise<number> =>
  scope.db.$count(automations, ofUser(scope));

export function insertAutomation(change: Change, row: Omit<typeof automations.$inferInsert, "userId">): void {
  change.write(change.db.insert(automations).values({ ...row, userId: change.userId }));
}

export function updateAutomation(change: Change, id: string, values: Partial<AutomationRow>): void {
  change.write(change.db.update(automations).set(values).where(own(change, id)));
}

export function removeAutomation(change: Change, id: string): void {
  change.write(change.db.delete(automations).where(own(change, id)));
}
