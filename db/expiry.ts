import { type Column, gt, lte, sql } from "drizzle-orm";

// By the database's clock, which every instance shares.
export const secondsFromNow = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;
export const isLive = (table: { expiresAt: Column }) => gt(table.expiresAt, sql`now()`);
export const hasExpired = (table: { expiresAt: Column }) => lte(table.expiresAt, sql`now()`);
