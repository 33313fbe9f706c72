import { deleteSessions } from "@/db/stores/sessions";
import { findByEmail, readPasswordHash, setPasswordHash, type User } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { limitGuesses } from "./limit-guesses";
import { hashPassword, passwordMatches } from "./password-hash";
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
  return found.user;
}

/** Signs every other browser out, as whoever knew the old password may be in one. */
export async function changePassword(
  caller: Caller,
  headers: Headers,
  { current, next }: { current: string; next: string },
): Promise<void> {
  const stored = await readPasswordHash(caller);
  if (stored && !(await limitGuesses(caller.runtime, headers, () => passwordMatches(current, stored)))) {
    throw new AppError("forbidden", "The current password is wrong.");
  }
  const hash = await hashPassword(next);
  const except = await readSessionId(caller.runtime, headers);
  await caller.change((change) => {
    setPasswordHash(change, hash);
    return deleteSessions(change, { except });
  });
}
