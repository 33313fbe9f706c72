import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openChat, verifyChain } from "../../support/chat";
import { EFFECTS_FILE } from "../load/outside";
import { MICROS } from "../load/people";

const UNFINISHED = `
  select 'turn ' || id || ' is ' || status as what from turns
  union all select 'reservation ' || id || ' is held' from holds
  union all select 'run ' || job || ' ' || id || ' is ' || status || coalesce(': ' || held_because, '')
    from runs where ended_at is null
  union all select 'command ' || id || ' is running' from commands where status = 'running'
  union all select 'approval ' || id || ' is pending' from approvals where status = 'pending'
  union all select 'Stripe event ' || id || ' waits' from stripe_events where due_at is not null
  union all select 'schedule ' || id || ' has not run' from schedules where due_at is not null`;

export const unfinished = async (sql): Promise<string[]> => (await sql(UNFINISHED)).map(({ what }) => what);

/** The tag of each command that has run in a workspace. A full disk may have cut a line short. */
function effectsOf(dataDir, { id }): string[] {
  const file = join(dataDir, "workspaces", id, EFFECTS_FILE);
  return (existsSync(file) && readFileSync(file, "utf8").match(/p\d+w\d+$/gm)) || [];
}

async function accountOf({ sql, servers, outside: { stripe } }, person) {
  const sum = async (column, rows) =>
    Number(
      (await sql(`select coalesce(sum(${column}), 0) as sum from ${rows} user_id = $1`, [person.id]))[0].sum,
    );
  const charges = stripe
    .all("customer", { email: person.email })
    .flatMap(({ id }) => stripe.all("charge", { customer: id, status: "succeeded" }));
  return {
    ...person,
    payments: charges.length,
    paidMicros: (charges.reduce((cents, { amount }) => cents + amount, 0) * MICROS) / 100,
    creditedMicros: await sum("micros", "credit_entries where kind = 'purchase' and"),
    balanceMicros: await sum("micros", "credit_entries where"),
    ledgerMicros: await sum("cost_micros", "model_calls where"),
    links: await sql("select event, hash from audit_events where user_id = $1 order by seq", [person.id]),
    verdict: await verifyChain(servers[0], person.token),
  };
}

/** Everything that the checks read: the records, the workspaces, Stripe's books, and what the product holds. */
export async function gatherEvidence(stage) {
  const { records, people, servers, sql, dataDir } = stage;
  const conversations = new Map();
  for (const { conversationId: id, tag } of records.messages) {
    const { token } = people.find(({ name }) => tag.startsWith(`${name}w`));
    if (!conversations.has(id))
      conversations.set(id, (await openChat(servers[0], { id, token }).read()).messages);
  }
  return {
    ...records,
    conversations,
    effects: people.flatMap((person) => effectsOf(dataDir, person)),
    reminded: (await sql("select title from notifications where body like 'Remember %'")).map(
      ({ title }) => title,
    ),
    accounts: await Promise.all(people.map((person) => accountOf(stage, person))),
    unfinished: await unfinished(sql),
  };
}
