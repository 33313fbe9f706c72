import { randomUUID } from "node:crypto";
import { findIdentityHolder, type Identity, insertIdentity } from "@/db/stores/identities";
import type { User } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";
import { entryPath } from "./entry-links";
import { identify } from "./identify";
import { nameOfRefusal, refusal, refuseDuplicate, unlessSuspended } from "./refusals";
import type { EntryLink } from "./schemas";
import { signUp } from "./sign-up";

/** Why somebody went to a provider, other than to sign in. */
export type Intent = EntryLink | { kind: "link"; userId: string };

/** The user to sign in, or the path to go to instead. An email never decides whose account it is. */
export async function receiveIdentity(
  runtime: Runtime,
  headers: Headers,
  identity: Identity,
  intent: Intent | undefined,
): Promise<User | string> {
  try {
    const holder = await findIdentityHolder(runtime.database.db, identity);
    if (intent?.kind === "link") {
      if ((await identify(runtime, headers))?.id !== intent.userId) throw refusal("signed-out");
      if (holder?.user.id !== intent.userId) await link(runtime, intent.userId, identity);
      return "/account";
    }
    if (holder && (!intent || intent.kind === "sign-up")) return unlessSuspended(holder);
    if (!intent) throw refusal("not-linked");
    if (holder) throw refusal("identity-taken");
    if (!identity.email) throw refusal("unverified");
    return await signUp(runtime, headers, intent, { email: identity.email, identity });
  } catch (error) {
    const name = nameOfRefusal(error);
    if (!name) throw error;
    if (intent && intent.kind !== "link") return `${entryPath(intent)}&error=${name}`;
    // The sign-in page passes somebody who is signed in on to their account page.
    return `/sign-in?error=${name}`;
  }
}

function link({ database }: Runtime, userId: string, identity: Identity): Promise<void> {
  return database
    .change(userId, (change) => insertIdentity(change, randomUUID(), identity))
    .catch(refuseDuplicate);
}
