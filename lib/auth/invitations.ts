import { randomUUID } from "node:crypto";
import { deleteInvitation, insertInvitation, selectInvitations } from "@/db/stores/invitations";
import { notFound } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import { randomSecret, sha256 } from "@/lib/secrets/digest";
import { entryPath } from "./entry-links";
import { publicOrigin } from "./origin";

/** The only time that the link is seen. */
export async function createInvitation(
  owner: Caller,
  headers: Headers,
  { name, days }: { name: string; days: number },
) {
  const token = randomSecret();
  const url = publicOrigin(owner.runtime.config.env, headers) + entryPath({ kind: "invitation", token });
  const invitation = await owner.change((change) =>
    insertInvitation(change, { id: randomUUID(), name, hash: sha256(token), seconds: days * 24 * 3600 }),
  );
  return { ...invitation, url };
}

export const listInvitations = (owner: Caller) => selectInvitations(owner);

export async function revokeInvitation(owner: Caller, id: string): Promise<void> {
  if (!(await owner.change((change) => deleteInvitation(change, id)))) throw notFound("invitation");
}
