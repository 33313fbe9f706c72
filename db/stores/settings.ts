import { eq, sql } from "drizzle-orm";
import { resolveSettings, type Settings } from "@/engine/settings/registry";
import { prepared } from "../prepared";
import { settings } from "../schema/settings";
import type { Change, Scope } from "../scope";

const changedSettings = prepared((db) =>
  db
    .select({ changed: settings.changed })
    .from(settings)
    .where(eq(settings.userId, sql.placeholder("userId"))),
);

export async function readSettings({ db, userId }: Scope): Promise<Settings> {
  const [row] = await changedSettings(db).execute({ userId });
  return resolveSettings(row?.changed ?? {});
}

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
