import type { Change } from "@/db/scope";
import { findSecondFactor, type SecondFactor, updateSecondFactor } from "@/db/stores/second-factors";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";
import { hashOfRecoveryCode, isRecoveryCode, stepOfCode } from "./one-time-codes";
import { DAY_SECONDS, takeTries } from "./tries";

export const factorBinding = (userId: string) => `second-factor:${userId}`;

/** By account, since whoever guesses has the password already, and may have any number of addresses. */
function guessesOf(userId: string) {
  const account = sha256(userId);
  return [
    { source: `codes:${account}`, limit: 5, seconds: 15 * 60, of: "wrong codes in 15 minutes" },
    { source: `codes-a-day:${account}`, limit: 20, seconds: DAY_SECONDS, of: "wrong codes in a day" },
  ];
}

function takeRecoveryCode(change: Change, { recoveryHashes: before }: SecondFactor, code: string): boolean {
  const used = hashOfRecoveryCode(code);
  if (!before.includes(used)) return false;
  const recoveryHashes = before.filter((hash) => hash !== used);
  updateSecondFactor(change, { recoveryHashes });
  change.audit(decision("second_factor.recovery_code_used", { facts: { left: recoveryHashes.length } }));
  return true;
}

async function takeAppCode(
  { runtime, userId }: UserRuntime,
  change: Change,
  factor: SecondFactor,
  code: string,
) {
  const secret = runtime.keys.unseal(factor.sealedSecret, factorBinding(userId));
  const lastStep = secret ? await stepOfCode(secret, code, runtime.clock.now()) : undefined;
  if (lastStep === undefined || lastStep <= factor.lastStep) return false;
  updateSecondFactor(change, { lastStep });
  return true;
}

/** Uses a code up and does `work`, in one commit. The user's lock is what makes a code count once. */
export async function withCode<T>(
  user: UserRuntime,
  code: string,
  work: (change: Change, factor: SecondFactor) => T | Promise<T>,
): Promise<T> {
  // Nobody can guess a recovery code, so it still lets its holder in while somebody else uses up the tries.
  const isRecovery = isRecoveryCode(code);
  const giveBack = await takeTries(user.runtime, ...(isRecovery ? [] : guessesOf(user.userId)));
  const result = await user.change(async (change) => {
    const factor = await findSecondFactor(change);
    if (!factor) throw new AppError("conflict", "This account has no authenticator app. Start again.");
    if (
      !(isRecovery ? takeRecoveryCode(change, factor, code) : await takeAppCode(user, change, factor, code))
    )
      throw new AppError("forbidden", "That code is wrong, or has been used. Try the app's next one.");
    return work(change, factor);
  });
  await giveBack();
  return result;
}
