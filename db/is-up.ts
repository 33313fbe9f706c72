import { sql } from "drizzle-orm";
import type { Queries } from "./scope";

export const isUp = (db: Queries): Promise<boolean> =>
  db.execute(sql`select 1`).then(
    () => true,
    () => false,
  );
