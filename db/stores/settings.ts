import { and, eq, sql } from "drizzle-orm";
import type { Settings } from "@/engine/settings/registry";
import { settings } from "../schema/settings";
import type { Change, Scope } from "../scope";

export function patchSettings(change: Change, patch: Partial<Settings>): void {
  change.write(
    change.db
      .insert(settings)
      .values({ userId: change.userId, changed: patch })
      .onConflictDoUpdate({
        target: settings.userId,
        set: { changed: sql`${settings.changed} || excluded.changed` },
      }),
  );
}

/** Whether it has been set, be it to its default. */
export async function isSettingChosen({ db, userId }: Scope, name: keyof Settings): Promise<boolean> {
  const chosen = and(eq(settings.userId, userId), sql`${settings.changed} ? ${name}`);
  return (await db.$count(settings, chosen)) > 0;
}
