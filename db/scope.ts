import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { AuditDraft } from "@/engine/audit/chain";
import type { Announcement } from "@/engine/bridge/event";

export type Queries = NodePgDatabase;

/** The database as one user sees it. A store function takes one, and touches only that user's rows. */
export interface Scope {
  db: Queries;
  userId: string;
  /** Billing is on. It is the process's word, so that a command or a preview without the keys cannot turn it off for the others. */
  billed?: boolean;
}

export interface Statement {
  toSQL(): { sql: string; params: unknown[] };
}

/**
 * One transaction on one user's data. A user's changes run one at a time, on every instance, so what
 * a change has read stays true until it commits. Keep it short: no network, and no second change inside.
 */
export interface Change extends Scope {
  /** Sends a write without waiting for its reply. If it fails, the whole change does. */
  write(statement: Statement): void;
  /** Joins the user's audit chain in the same commit. */
  audit(draft: AuditDraft): void;
  /** Tells the bridge of a notification. Of all else it hears through `audit`. */
  announce(notification: Announcement): void;
}
