import { sql } from "drizzle-orm";
import { notifications, pushDevices } from "../schema/notifications";
import type { Change } from "../scope";

export function insertNotification(
  change: Change,
  row: Omit<typeof notifications.$inferInsert, "userId" | "pushOwed">,
): void {
  const { userId } = change;
  const pushOwed = sql`exists (select from ${pushDevices} where user_id = ${userId})`;
  change.write(
    change.db
      .insert(notifications)
      .values({ ...row, userId, pushOwed })
      .onConflictDoNothing(),
  );
}
