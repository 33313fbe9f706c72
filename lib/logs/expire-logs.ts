import type { Change } from "@/db/scope";
import { deleteExpiredLogEntries } from "@/db/stores/logs";
import { readStanding } from "@/db/stores/standing";
import { listUsers } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";

const AT_A_TIME = 2000;

async function expireSome(change: Change): Promise<boolean> {
  const { logDays } = (await readStanding(change)).settings;
  return (await deleteExpiredLogEntries(change, logDays, AT_A_TIME)) === AT_A_TIME;
}

export async function expireLogs({ database, turns }: Runtime): Promise<void> {
  for (const { id } of await listUsers(database.db)) {
    while (!turns.isClosing() && (await database.change(id, expireSome)));
  }
}
