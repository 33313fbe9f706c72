import { randomUUID } from "node:crypto";
import { insertApiToken } from "@/db/stores/api-tokens";
import { findOwner, insertUser } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";

/** Makes sure that there is an owner, or a way to become one: the path of the set-up link. */
export async function prepareOwner({ database, config }: Runtime): Promise<string | undefined> {
  const token = config.ownerToken;
  if (!token || (await findOwner(database.db))) return undefined;
  await database.change(randomUUID(), (change) => {
    insertUser(change, { email: "owner@localhost", role: "owner" });
    insertApiToken(change, { id: randomUUID(), name: "A0P_OWNER_TOKEN", hash: sha256(token) });
  });
  return undefined;
}
