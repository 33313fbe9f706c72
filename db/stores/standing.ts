import { eq, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { allowanceOf, fundsLimit } from "@/engine/billing/funds";
import { budgetOf } from "@/engine/budget/budget";
import type { Service } from "@/engine/connections/connection";
import { standingAsMember } from "@/engine/members/standing-as-member";
import type { Standing } from "@/engine/model/standing";
import { prepared } from "../prepared";
import { users } from "../schema/accounts";
import { billingAccounts } from "../schema/billing";
import { dailySpend, departedSpend, holds, modelCalls } from "../schema/model-calls";
import { runs } from "../schema/runs";
import { settings } from "../schema/settings";
import type { Scope } from "../scope";
import { PLAN } from "./billing-accounts";
import { bindingsStampOf } from "./bindings";
import { connectedServices } from "./connections";
import { balanceOf } from "./credits";
import { hasCustomTools } from "./custom-tools";
import { hasHooksOn } from "./hooks";
import { THIS_MONTH, TODAY } from "./ledger";
import { hasMcpServers } from "./mcp";

const owner = alias(users, "owner");
const ownerSettings = alias(settings, "owner_settings");
const turnId = sql.placeholder("turnId");

/** A turn shares its limit with the runs that it waits for, whose calls are booked under their own ids. */
const payer = sql`coalesce((select own.for_turn_id from ${runs} own where own.id = ${turnId}), ${turnId})`;
const ofTheTurn = sql`turn_id = any(array(select sharer.id from ${runs} sharer where sharer.for_turn_id = ${payer}) || ${payer})`;

const total = (amount: SQL) => sql<number>`coalesce(${amount}, 0)`.mapWith(Number);
/** These sums run over more than the user's own days, so they are made only for a limit that is on. */
const totalIfSet = (limit: SQL, query: SQL) => total(sql`case when ${limit} is not null then (${query}) end`);
const turnUsd = sql`${settings.changed} ->> 'turnUsd'`;
const instanceUsd = sql`${ownerSettings.changed} ->> 'instanceUsd'`;

// One statement, and so one snapshot: a call that settles meanwhile counts as held or as spent, never as neither.
const standing = prepared((db) =>
  db
    .select({
      changed: settings.changed,
      ownersChanged: ownerSettings.changed,
      role: users.role,
      hooks: hasHooksOn(users.id),
      hasAddedTools: sql<boolean>`${hasCustomTools(users.id)} or ${hasMcpServers(users.id)}`,
      bindingsStamp: bindingsStampOf(users.id),
      connected: connectedServices(users.id),
      terms: users.terms,
      suspendedAt: users.suspendedAt,
      ownHalt: users.haltedAt,
      ownerHalt: owner.haltedAt,
      plan: PLAN,
      balance: balanceOf(users.id),
      allowanceUsed: total(sql`spent.allowance`),
      fundsHeld: total(sql`held.owner_micros`),
      month: total(sql`spent.month`),
      day: total(sql`spent.today`),
      tokens: total(sql`spent.tokens`),
      turn: totalIfSet(turnUsd, sql`select sum(cost_micros) from ${modelCalls} where ${ofTheTurn}`),
      instance: totalIfSet(
        instanceUsd,
        sql`select sum(owner_micros) from (select owner_micros from ${dailySpend} where day >= ${THIS_MONTH}
          union all select owner_micros from ${departedSpend} where month = ${THIS_MONTH}) everybody`,
      ),
      held: total(sql`held.micros`),
      tokensHeld: total(sql`held.tokens`),
      turnHeld: totalIfSet(turnUsd, sql`select sum(micros) from ${holds} where ${ofTheTurn}`),
      instanceHeld: totalIfSet(instanceUsd, sql`select sum(owner_micros) from ${holds}`),
    })
    .from(users)
    .leftJoin(settings, eq(settings.userId, users.id))
    .leftJoin(owner, sql`${owner.role} = 'owner'`)
    .leftJoin(ownerSettings, eq(ownerSettings.userId, owner.id))
    .leftJoin(billingAccounts, eq(billingAccounts.userId, users.id))
    .crossJoinLateral(
      sql`(select sum(micros) as month, sum(micros) filter (where day = ${TODAY}) as today,
          sum(unpriced_tokens) as tokens, sum(allowance_micros) as allowance
        from ${dailySpend} where user_id = ${users.id} and day >= ${THIS_MONTH}) spent`,
    )
    .crossJoinLateral(
      sql`(select sum(micros) as micros, sum(owner_micros) as owner_micros, sum(unpriced_tokens) as tokens
        from ${holds} where user_id = ${users.id}) held`,
    )
    .where(eq(users.id, sql.placeholder("userId"))),
);

/** What the user has, as far as a turn must know to spare itself a query. */
interface Had {
  hooks: boolean;
  hasAddedTools: boolean;
  bindingsStamp: string | undefined;
  connected: Service[];
}

/** The user's settings, budget and emergency stop, in one query, since every model call and tool call asks. */
export async function readStanding({ db, userId, billed }: Scope, turnId?: string): Promise<Standing & Had> {
  const [row] = await standing(db).execute({ userId, turnId: turnId ?? null });
  const { settings: resolved, halt, terms } = standingAsMember(row, billed);
  const use = (spent = 0, held = 0) => ({ spent, held });
  const funds =
    billed && row?.role === "member"
      ? { allowance: allowanceOf(row.plan, resolved), used: row.allowanceUsed, balance: row.balance }
      : undefined;
  const uses = {
    month: use(row?.month, row?.held),
    day: use(row?.day, row?.held),
    turn: use(row?.turn, row?.turnHeld),
    instance: use(row?.instance, row?.instanceHeld),
    tokens: use(row?.tokens, row?.tokensHeld),
  };
  return {
    settings: resolved,
    budget: budgetOf(resolved, uses, funds && fundsLimit(funds, row?.fundsHeld ?? 0)),
    halt: halt ?? (funds && !row?.plan ? "lapsed" : undefined),
    funds,
    terms,
    hooks: row?.hooks ?? false,
    hasAddedTools: row?.hasAddedTools ?? false,
    bindingsStamp: row?.bindingsStamp ?? undefined,
    connected: row?.connected ?? [],
  };
}
