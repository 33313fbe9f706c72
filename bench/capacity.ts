// What a turn and an idle user cost, for docs/deploy.md. Linux only: `npm run build && npx tsx bench/capacity.ts`.

import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { verifyChainAfter } from "@/lib/audit/audit-log";
import { tickHeartbeats } from "@/lib/heartbeat/tick";
import { runtimeFor } from "@/lib/runtime/caller";
import { hourlyChoresOf } from "@/lib/runtime/chores";
import { readConfig } from "@/lib/runtime/config";
import { createRuntime } from "@/lib/runtime/create-runtime";
import { closeRuntime } from "@/lib/runtime/workers";
import { startModel } from "@/tests/stand-ins/model";
import { query } from "@/tests/support/database";
import { startServer } from "@/tests/support/server";
import { chatTarget, takeTurn } from "./client";
import { untilSettled } from "./settled";
import { createWriter } from "./words";

const [USERS, AT_ONCE, CHATS_EACH, TURNS_EACH] = [100, 10, 2, 10];
const TICK_MS = 10;
const LARGEST = 5;

const writer = createWriter("capacity");
const model = await startModel();
model.script = () => writer.message("assistant");
const A0P_SECRET = randomUUID();
const server = await startServer({ env: { ...model.env, A0P_SECRET, A0P_RATE_LIMIT: "0" } });
const sql = (text: string) => query(server.databaseUrl, text);

/** A process's processor time, with that of its children, alive or ended. */
function cpuMs(pid: number, withChildren: boolean): number {
  const fieldsOf = (id: number | string) => {
    try {
      return readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1]?.split(" ").map(Number) ?? [];
    } catch {
      return [];
    }
  };
  const sum = (ticks: number[]) => ticks.reduce((all, each) => all + each, 0) * TICK_MS;
  if (!withChildren) return sum(fieldsOf(pid).slice(11, 13));
  const children = readdirSync("/proc")
    .map(fieldsOf)
    .filter((fields) => fields[1] === pid);
  return sum([fieldsOf(pid), ...children].flatMap((fields) => fields.slice(11, 15)));
}

async function measure() {
  const postmaster = Number.parseInt(readFileSync(`${server.dataDir}/postgres/postmaster.pid`, "utf8"), 10);
  const cpu = { app: cpuMs(server.pid, false), postgres: cpuMs(postmaster, true) };
  const [log] = await sql(
    "select (pg_current_wal_lsn() - '0/0')::float as wal, pg_snapshot_xmax(pg_current_snapshot())::text::float as commits",
  );
  const tables =
    await sql(`select tablename as name, pg_total_relation_size(quote_ident(tablename))::float as bytes,
    (xpath('//count/text()', query_to_xml(format('select count(*) from %I', tablename), false, false, '')))[1]::text::float as rows
    from pg_tables where schemaname = 'public' order by 1`);
  return { ...cpu, ...log, tables };
}

async function talk(tokens: string[], chats: number): Promise<void> {
  const waiting = [...tokens];
  const client = async () => {
    for (let token = waiting.pop(); token; token = waiting.pop()) {
      const target = { ...chatTarget(server.url, token), nextWords: () => writer.message("user") };
      for (const id of Array.from({ length: chats }, () => randomUUID()))
        for (let turn = 0; turn < TURNS_EACH; turn++) await takeTurn(target, id);
      model.requests.length = 0;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, client));
  await untilSettled(server.databaseUrl);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Runs the chores in this process, so that each can be timed alone. */
async function idleCosts(ids: string[]): Promise<string[][]> {
  const env = { ...model.env, A0P_SECRET, DATABASE_URL: server.databaseUrl, A0P_DATA_DIR: server.dataDir };
  const runtime = await createRuntime(readConfig(env));
  let events = 0;
  const checkMs = await timed(async () => {
    for (const id of ids) events += (await verifyChainAfter(runtimeFor(runtime, id))).events;
  });
  // So far ahead that the server leaves these ticks alone.
  await sql("update heartbeats set due_at = now() + interval '1 minute'");
  const tickMs = await timed(() => tickHeartbeats(runtime, Date.now() + 120_000));
  const hourlyMs = await timed(async () => {
    for (const chore of Object.values(hourlyChoresOf(runtime))) await chore(new AbortController().signal);
  });
  await closeRuntime(runtime);
  return [
    ["Checking the audit chain, for 1,000 events", `${((checkMs / events) * 1000).toFixed(0)} ms`],
    ["A heartbeat's tick, for a user", `${(tickMs / USERS).toFixed(1)} ms`],
    ["The hourly sweeps, for a user", `${(hourlyMs / USERS).toFixed(1)} ms`],
  ];
}

try {
  const members: { id: string; token: string }[] = [];
  for (let n = 0; n < USERS; n++)
    members.push(
      await (await server.api("/api/admin/users", { json: { email: `m${n}@example.com` } })).json(),
    );
  const tokens = members.map(({ token }) => token);
  // A user's first turns make rows that later ones do not.
  await talk(tokens, 1);
  const before = await measure();
  await talk(tokens, CHATS_EACH);
  const after = await measure();
  const [{ connections }] = await sql(
    "select count(*)::int - 1 as connections from pg_stat_activity where backend_type = 'client backend'",
  );

  const turns = USERS * CHATS_EACH * TURNS_EACH;
  const each = (name: "app" | "postgres" | "wal" | "commits") => (after[name] - before[name]) / turns;
  const grown = after.tables
    .map(({ name, rows, bytes }, at) => ({
      name,
      rows: (rows - before.tables[at].rows) / turns,
      bytes: (bytes - before.tables[at].bytes) / turns,
    }))
    .sort((a, b) => b.bytes - a.bytes);
  const total = (field: "rows" | "bytes") => grown.reduce((sum, table) => sum + table[field], 0);
  const stored = (rows: number, bytes: number) => `${rows.toFixed(1)} rows, ${(bytes / 1000).toFixed(1)} kB`;
  const table = [
    ["Measure", "Cost"],
    ["---", "---"],
    ["a0p's processor time, for a turn", `${each("app").toFixed(0)} ms`],
    ["PostgreSQL's", `${each("postgres").toFixed(0)} ms`],
    ["Transactions that write", each("commits").toFixed(1)],
    ["Write-ahead log", `${(each("wal") / 1000).toFixed(0)} kB`],
    ["Stored, with indexes", stored(total("rows"), total("bytes"))],
    ...grown.slice(0, LARGEST).map(({ name, rows, bytes }) => [`… in \`${name}\``, stored(rows, bytes)]),
    ["Connections of one server under load", connections],
    ...(await idleCosts(members.map(({ id }) => id))),
  ];
  for (const row of table) console.log(`| ${row.join(" | ")} |`);
} finally {
  await server.stop();
  await model.stop();
}
