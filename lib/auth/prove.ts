import { findSecondFactor } from "@/db/stores/second-factors";
import { readPasswordHash } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import { withCode } from "./check-code";
import { limitGuesses } from "./limit-guesses";
import { passwordMatches } from "./password-hash";
import type { Proof } from "./schemas";
import { readSession } from "./sessions";
import { canSignIn } from "./sign-in-methods";

const FRESH_MINUTES = 10;

/** The password or, where there is none, a fresh sign-in. A program's account has nothing to show but its token. */
export async function requirePassword(caller: Caller, headers: Headers, password: string): Promise<void> {
  const { runtime } = caller;
  const stored = await readPasswordHash(caller);
  if (stored) {
    if (!password) throw new AppError("forbidden", "This needs your current password.");
    if (await limitGuesses(runtime, headers, () => passwordMatches(password, stored))) return;
    throw new AppError("forbidden", "The current password is wrong.");
  }
  if (!(await canSignIn(runtime, caller))) return;
  const session = await readSession(runtime, headers);
  if (session?.user.id !== caller.userId || session.awaitsCode || session.ageSeconds > FRESH_MINUTES * 60)
    throw new AppError("forbidden", `Sign out and in again, and do this within ${FRESH_MINUTES} minutes.`);
}

/** For what a borrowed phone or a leaked token must not be enough for. */
export async function requireProof(
  caller: Caller,
  headers: Headers,
  { password, code }: Proof,
): Promise<void> {
  await requirePassword(caller, headers, password);
  if (!(await findSecondFactor(caller))?.confirmedAt) return;
  if (!code)
    throw new AppError("forbidden", "This needs a code from your authenticator app, or a recovery code.");
  await withCode(caller, code, () => {});
}
