import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { type Identity, insertIdentity } from "@/db/stores/identities";
import { setPasswordHash } from "@/db/stores/users";
import { hashPassword } from "./password-hash";
import type { Credentials } from "./schemas";

export type Applicant = Credentials | { email: string; identity: Identity };

/** Gives what stores their way to sign in. A hash takes too long to be made inside a change. */
export async function prepareMethod(applicant: Applicant): Promise<(change: Change) => void> {
  if ("identity" in applicant) return (change) => insertIdentity(change, randomUUID(), applicant.identity);
  const hash = await hashPassword(applicant.password);
  return (change) => setPasswordHash(change, hash);
}
