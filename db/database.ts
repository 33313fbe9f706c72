import { drizzle } from "drizzle-orm/node-postgres";
import type pg from "pg";
import type { AuditDraft } from "@/engine/audit/chain";
import { type Announcement, outgoingOfAudit, outgoingOfNotification } from "@/engine/bridge/event";
import { ofDatabase } from "./outage";
import { createPool, type OpenPool } from "./pool";
import type { Change, Queries } from "./scope";
import { appendToChain, type Notary, readChainEnd } from "./stores/audit";
import { enqueue } from "./stores/bridge-outbox";
import { createUserQueue } from "./user-queue";

export interface Database {
  /** Not limited to a user: for sign-in and for the workers. Everything else takes a `Scope`. */
  db: Queries;
  /** A connection that load cannot take, for renewing leases. */
  reserved: Queries;
  change<T>(userId: string, work: (change: Change) => T | Promise<T>): Promise<T>;
  /** For reads that are made at once: on one connection they share a round trip. */
  together<T>(read: (db: Queries) => Promise<T>): Promise<T>;
  /** How many changes this process has committed, and how its pool stands. */
  load(): { commits: number; connections: number; waiting: number };
  close(): Promise<void>;
}

interface DatabaseOptions {
  url: string;
  notary: Notary;
  billed: boolean;
  onError(error: Error): void;
  /** A commit has put events in this receiver's outbox. */
  onQueued?(receiver: { id: string; userId: string }): void;
  /** Hears the audit events of each commit. */
  onAudited?(events: readonly AuditDraft[]): void;
  openPool?: OpenPool;
  poolSize?: number;
}

const POOL_SIZE = 12;
// A frozen process must not keep a user's lock from the other instances. PgBouncer takes no such setting at connect.
const LOCK_USER = `select set_config('idle_in_transaction_session_timeout', '10s', true),
  pg_advisory_xact_lock(hashtextextended($1, 0))`;

export function openDatabase(options: DatabaseOptions): Database {
  const { url, notary, billed, onError, onQueued, onAudited } = options;
  const { openPool = createPool, poolSize = POOL_SIZE } = options;
  const pool = openPool(url, poolSize, onError);
  const reservedPool = openPool(url, 1, onError);
  let commits = 0;
  const inTurn = createUserQueue();
  const sessions = new WeakMap<pg.PoolClient, Queries>();

  const connect = () => pool.connect().catch((error) => Promise.reject(ofDatabase(error)));

  function sessionOf(client: pg.PoolClient): Queries {
    const session = sessions.get(client) ?? drizzle(client);
    sessions.set(client, session);
    return session;
  }

  // Two round trips however much it does: begin, lock and reads go out together, then writes and commit.
  async function change<T>(userId: string, work: (change: Change) => T | Promise<T>): Promise<T> {
    const client = await connect();
    const replies: Promise<unknown>[] = [];
    let failure: unknown;
    const send = (text: string, values: unknown[] = []) =>
      replies.push(client.query({ text }, values).catch((error) => (failure ??= ofDatabase(error))));
    const drafts: AuditDraft[] = [];
    const announced: Announcement[] = [];
    const scope: Change = {
      userId,
      billed,
      db: sessionOf(client),
      write(statement) {
        const { sql, params } = statement.toSQL();
        send(sql, params);
      },
      audit: (draft) => drafts.push(draft),
      announce: (notification) => announced.push(notification),
    };

    try {
      send("begin");
      send(LOCK_USER, [userId]);
      const chainEnd = readChainEnd(scope);
      replies.push(chainEnd.catch(() => {}));
      const result = await work(scope);
      const end = await chainEnd;
      const appended = drafts.length > 0 ? appendToChain(scope, end, drafts, notary) : undefined;
      const receiverIds =
        end.subscriptions &&
        enqueue(scope, end.subscriptions, [
          ...(appended?.links ?? []).flatMap(({ event }) => outgoingOfAudit(event) ?? []),
          ...announced.map((each) => outgoingOfNotification(each, notary.timestamp())),
        ]);
      send("commit");
      await Promise.all(replies);
      if (failure) throw failure;
      commits += 1;
      if (appended) notary.committed(userId, appended.head);
      if (appended) onAudited?.(drafts);
      for (const id of receiverIds ?? []) onQueued?.({ id, userId });
      client.release();
      return result;
    } catch (error) {
      // A failed write makes every later statement fail too; the first failure is the cause.
      const cause = await Promise.all(replies).then(() => failure ?? error);
      await client.query("rollback").then(
        () => client.release(),
        () => client.release(true),
      );
      throw cause;
    }
  }

  return {
    db: drizzle(pool),
    reserved: drizzle(reservedPool),
    change: (userId, work) => inTurn(userId, () => change(userId, work)),
    async together(read) {
      const client = await connect();
      // After a failure others may still be under way, so the connection is not used again.
      const result = await read(sessionOf(client)).catch((error: unknown) => {
        client.release(true);
        throw error;
      });
      client.release();
      return result;
    },
    load: () => ({ commits, connections: pool.totalCount, waiting: pool.waitingCount }),
    async close() {
      await Promise.all([pool.end(), reservedPool.end()]);
    },
  };
}
