import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { type Identity, insertIdentity } from "@/db/stores/identities";
import { takeInvitation } from "@/db/stores/invitations";
import { takeSetupLink } from "@/db/stores/setup-links";
import { findOwner, insertUser, setEmail, setPasswordHash, type User } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { isOpen } from "./entry-links";
import { hashPassword } from "./password-hash";
import { refusal, refuseDuplicate } from "./refusals";
import type { Credentials, EntryLink } from "./schemas";

type Applicant = Credentials | { email: string; identity: Identity };

/** The only way to an account from outside. A sign-up that fails leaves its link usable. */
export async function signUp(runtime: Runtime, link: EntryLink, applicant: Applicant): Promise<User> {
  // First, so that nobody without a link can make the server hash, or learn which emails are taken.
  if (!(await isOpen(runtime, link))) throw refusal("link-closed");
  const { database } = runtime;
  const { email } = applicant;
  const method = "password" in applicant ? await hashPassword(applicant.password) : applicant.identity;
  const hash = sha256(link.token);
  const isSetup = link.kind === "setup";
  const owner = isSetup ? await findOwner(database.db) : undefined;

  const work = async (change: Change): Promise<User> => {
    await (isSetup ? becomeOwner(change, hash, email, owner) : becomeMember(change, hash, email));
    if (typeof method === "string") setPasswordHash(change, method);
    else insertIdentity(change, randomUUID(), method);
    return { id: change.userId, email, role: isSetup ? "owner" : "member" };
  };
  return database.change(owner?.id ?? randomUUID(), work).catch(refuseDuplicate);
}

async function becomeOwner(change: Change, hash: string, email: string, existing: User | undefined) {
  if (!(await takeSetupLink(change, hash))) throw refusal("link-closed");
  if (existing) setEmail(change, email);
  else insertUser(change, { email, role: "owner" });
}

async function becomeMember(change: Change, hash: string, email: string) {
  const invitationId = await takeInvitation(change, hash);
  if (!invitationId) throw refusal("link-closed");
  insertUser(change, { email, role: "member" });
  change.audit(decision("invitation.accepted", { refs: [invitationId] }));
}
