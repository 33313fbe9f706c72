import { setTimeout as sleep } from "node:timers/promises";
import { keysInUse, retireKey } from "@/db/stores/audit";
import { readDevices, removeDevice } from "@/db/stores/push-devices";
import { listSealed, replaceSealed, type SealedColumn } from "@/db/stores/sealed-values";
import { listUsers } from "@/db/stores/users";
import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { notify } from "@/lib/notifications/notify";
import type { Runtime } from "@/lib/runtime/runtime";
import { sealedColumns } from "./sealed-columns";

const AGAIN_MS = 500;

interface Resealed {
  secrets: number;
  /** These opened with neither key, so they were lost before, and are left as they are. */
  unreadable: number;
}

/** Passes over the column until a whole pass finds nothing that it can change, since servers may be writing meanwhile. */
async function reseal(
  { database: { db }, keys }: Runtime,
  sealed: SealedColumn,
  oldId: string,
): Promise<Resealed> {
  for (let secrets = 0; ; ) {
    let [readable, unreadable, held] = [0, 0, false];
    for (let page = await listSealed(db, sealed, oldId); page.length > 0; ) {
      for (const found of page) {
        const binding = sealed.bindingOf(found.row);
        const plain = keys.unseal(found.value, binding);
        if (plain === undefined) {
          unreadable += 1;
          continue;
        }
        readable += 1;
        if (await replaceSealed(db, sealed, found, keys.seal(plain, binding))) secrets += 1;
        else held = true;
      }
      page = await listSealed(db, sealed, oldId, page.at(-1)?.place);
    }
    if (readable === 0) return { secrets, unreadable };
    if (held) await sleep(AGAIN_MS);
  }
}

/** The event gives the chain a head that the new key has signed. One that was tampered with is marked, as by any event. */
function signAnew({ database, keys }: Runtime, userId: string, oldId: string): Promise<void> {
  return database.change(userId, async (change) => {
    const devices = await readDevices(change);
    const orphans = devices.filter(({ sealedSubscription }) => sealedSubscription.startsWith(`${oldId}.`));
    for (const { id } of orphans) removeDevice(change, id);
    if (orphans.length > 0) {
      const body = "This server's key has changed, which ends push on every device.";
      notify(change, { kind: "alert", title: "Turn push on again", body, href: "/inbox" });
    }
    change.audit({
      type: "decision",
      action: "key.rotated",
      actor: "system",
      facts: { from: oldId, to: keys.keyId },
    });
  });
}

/**
 * Moves everything from the second key to the instance key, and retires the second. It may be broken off and run again.
 * Undefined if no other key is in use.
 */
export async function rotateKey(runtime: Runtime): Promise<(Resealed & { chains: number }) | undefined> {
  const { db } = runtime.database;
  const oldId = runtime.keys.second?.keyId;
  if (!oldId || !(await keysInUse(db)).includes(oldId)) return undefined;
  const done = { secrets: 0, unreadable: 0, chains: 0 };
  for (const column of sealedColumns(runtime.config.env)) {
    const { secrets, unreadable } = await reseal(runtime, column, oldId);
    done.secrets += secrets;
    done.unreadable += unreadable;
  }
  for (const { id } of await listUsers(db)) {
    await signAnew(runtime, id, oldId);
    await writeCheckpoints(runtime);
    done.chains += 1;
  }
  await retireKey(db, oldId);
  return done;
}
