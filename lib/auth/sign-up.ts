import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { takeInvitation } from "@/db/stores/invitations";
import { takeSetupLink } from "@/db/stores/setup-links";
import { findOwner, insertUser, setEmail, type User } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { type Applicant, prepareMethod } from "./applicant";
import { isOpen } from "./entry-links";
import { refusal, refuseDuplicate } from "./refusals";
import type { EntryLink } from "./schemas";
import { signUpOpenly } from "./sign-up-openly";

/** The only way to an account from outside. A sign-up that fails leaves its link usable. */
export async function signUp(
  runtime: Runtime,
  headers: Headers,
  { kind, token }: EntryLink,
  applicant: Applicant,
): Promise<User> {
  if (kind === "sign-up") return signUpOpenly(runtime, headers, token, applicant);
  // First, so that nobody without a link can make the server hash, or learn which emails are taken.
  if (!(await isOpen(runtime, { kind, token }))) throw refusal("link-closed");
  const { database } = runtime;
  const { email } = applicant;
  const storeMethod = await prepareMethod(applicant);
  const hash = sha256(token);
  const isSetup = kind === "setup";
  const owner = isSetup ? await findOwner(database.db) : undefined;

  const work = async (change: Change): Promise<User> => {
    await (isSetup ? becomeOwner(change, hash, email, owner) : becomeMember(change, hash, email));
    storeMethod(change);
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
