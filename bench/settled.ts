import { setTimeout as sleep } from "node:timers/promises";
import { query } from "@/tests/support/database";

const UNFINISHED = "select from undigested_turns union all select from holds";

/** Waits until a0p has done what comes behind its answers. */
export async function untilSettled(databaseUrl: string): Promise<void> {
  while ((await query(databaseUrl, UNFINISHED)).length > 0) await sleep(200);
}
