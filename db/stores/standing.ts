import { and, eq, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { budgetOf } from "@/engine/budget/budget";
import type { Standing } from "@/engine/model/standing";
import { resolveSettings, type Settings } from "@/engine/settings/registry";
import { prepared } from "../prepared";
import { users } from "../schema/accounts";
import { monthlySpend } from "../schema/model-calls";
import { settings } from "../schema/settings";
import type { Scope } from "../scope";
import { hasHooksOn } from "./hooks";
import { THIS_MONTH } from "./model-calls";

const owner = alias(users, "owner");

const standing = prepared((db) =>
  db
    .select({
      changed: settings.changed,
      spent: monthlySpend.micros,
      hooks: hasHooksOn(users.id),
      ownHalt: users.haltedAt,
      ownerHalt: owner.haltedAt,
    })
    .from(users)
    .leftJoin(settings, eq(settings.userId, users.id))
    .leftJoin(monthlySpend, and(eq(monthlySpend.userId, users.id), eq(monthlySpend.month, THIS_MONTH)))
    .leftJoin(owner, sql`${owner.role} = 'owner' and ${owner.id} <> ${users.id}`)
    .where(eq(users.id, sql.placeholder("userId"))),
);

/** The user's settings, spend and emergency stop, in one query, since every model call and tool call asks. */
export async function readStanding({
  db,
  userId,
}: Scope): Promise<Standing & { settings: Settings; hooks: boolean }> {
  const [row] = await standing(db).execute({ userId });
  const resolved = resolveSettings(row?.changed ?? {});
  const halt = row?.ownerHalt ? "owner" : row?.ownHalt ? "own" : undefined;
  return {
    settings: resolved,
    budget: budgetOf(resolved, row?.spent ?? 0),
    halt,
    hooks: row?.hooks ?? false,
  };
}
