import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { deleteApiToken, insertApiToken, selectApiTokens } from "@/db/stores/api-tokens";
import { notFound } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import { randomSecret, sha256 } from "@/lib/secrets/digest";

/** The only time that the token itself is seen. */
export function issueToken(change: Change, name: string) {
  const id = randomUUID();
  const token = `a0p_${randomSecret()}`;
  insertApiToken(change, { id, name, hash: sha256(token) });
  return { id, name, token };
}

export const createToken = (user: UserRuntime, name: string) =>
  user.change((change) => issueToken(change, name));

/** A token that takes the place of any other of its name. */
export const replaceToken = (user: UserRuntime, name: string) =>
  user.change(async (change) => {
    for (const old of await selectApiTokens(change))
      if (old.name === name) await deleteApiToken(change, old.id);
    return issueToken(change, name);
  });

export const listTokens = (user: UserRuntime) => selectApiTokens(user);

export async function revokeToken(user: UserRuntime, id: string): Promise<void> {
  if (!(await user.change((change) => deleteApiToken(change, id)))) throw notFound("token");
}
