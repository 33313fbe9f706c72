import { sql } from "drizzle-orm";
import type { Settings } from "@/engine/settings/registry";
import { settings } from "../schema/settings";
import type { Change } from "../scope";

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
