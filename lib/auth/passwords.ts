import { findEmailLink, takeEmailLink } from "@/db/stores/email-links";
import { deleteSessions } from "@/db/stores/sessions";
import { findByEmail, setPasswordHash, type User } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { limitGuesses } from "./limit-guesses";
import { hashPassword, passwordMatches } from "./password-hash";
import { requirePassword } from "./prove";
import { refusal, unlessSuspended } from "./refusals";
import type { Credentials } from "./schemas";
import { readSessionId } from "./sessions";

export async function checkCredentials(
  runtime: Runtime,
  headers: Headers,
  { email, password }: Credentials,
): Promise<User> {
  const found = await findByEmail(runtime.database.db, email);
  const right = await limitGuesses(runtime, headers, () => passwordMatches(password, found?.passwordHash));
  if (!found || !right) throw new AppError("unauthenticated", "The email or the password is wrong.");
  return unlessSuspended(found);
}

/** Signs every other browser out, as whoever knew the old password may be in one. */
export async function changePassword(
  caller: Caller,
  headers: Headers,
  { current, next }: { current: string; next: string },
): Promise<void> {
  await requirePassword(caller, headers, current);
  const hash = await hashPassword(next);
  const except = await readSessionId(caller.runtime, headers);
  await caller.change((change) => {
    setPasswordHash(change, hash);
    return deleteSessions(change, { except });
  });
}

/** Signs every browser out. A second factor stays, and is asked for at the next sign-in. */
export async function resetPassword({ database }: Runtime, token: string, password: string): Promise<User> {
  const linkHash = sha256(token);
  const email = await findEmailLink(database.db, "reset", linkHash);
  const found = email && (await findByEmail(database.db, email));
  if (!found) throw refusal("link-closed");
  const user = unlessSuspended(found);
  const hash = await hashPassword(password);
  await database.change(user.id, async (change) => {
    if (!(await takeEmailLink(change, "reset", linkHash))) throw refusal("link-closed");
    change.audit(decision("account.reset_link_used"));
    setPasswordHash(change, hash);
    await deleteSessions(change, { except: undefined });
  });
  return user;
}
