import type { Change, Scope } from "@/db/scope";
import {
  deleteSecondFactor,
  findSecondFactor,
  putSecondFactor,
  updateSecondFactor,
} from "@/db/stores/second-factors";
import { completeSession, deleteSessions } from "@/db/stores/sessions";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { countRequest } from "@/lib/http/admit";
import { type Caller, runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { factorBinding, withCode } from "./check-code";
import { hashOfRecoveryCode, newAuthenticator, newRecoveryCodes } from "./one-time-codes";
import { requirePassword, requireProof } from "./prove";
import { unlessSuspended } from "./refusals";
import type { Proof } from "./schemas";
import { readSession, readSessionId, SESSION_SECONDS } from "./sessions";

const alreadyOn = () => new AppError("conflict", "You have an authenticator app already. Remove it first.");

export async function describeSecondFactor(user: Scope) {
  const factor = await findSecondFactor(user);
  return { isOn: Boolean(factor?.confirmedAt), recoveryCodes: factor?.recoveryHashes.length ?? 0 };
}

/** The only time that the secret is seen. It counts for nothing until a code confirms it. */
export async function beginSecondFactor(caller: Caller, headers: Headers, password: string) {
  await requirePassword(caller, headers, password);
  const made = await newAuthenticator(caller.user.email);
  await caller.change(async (change) => {
    if ((await findSecondFactor(change))?.confirmedAt) throw alreadyOn();
    putSecondFactor(change, caller.runtime.keys.seal(made.secret, factorBinding(caller.userId)));
  });
  return made;
}

function issueRecoveryCodes(change: Change, action: string) {
  const recoveryCodes = newRecoveryCodes();
  updateSecondFactor(change, { recoveryHashes: recoveryCodes.map(hashOfRecoveryCode) });
  change.audit(decision(action));
  return { recoveryCodes };
}

/** Signs the other browsers out, since they have shown no code. */
export async function confirmSecondFactor(caller: Caller, headers: Headers, code: string) {
  const except = await readSessionId(caller.runtime, headers);
  return withCode(caller, code, async (change, { confirmedAt }) => {
    if (confirmedAt) throw alreadyOn();
    await deleteSessions(change, { except });
    return issueRecoveryCodes(change, "second_factor.added");
  });
}

export async function renewRecoveryCodes(caller: Caller, headers: Headers, proof: Proof) {
  await requireProof(caller, headers, proof);
  return caller.change(async (change) => {
    if (!(await describeSecondFactor(change)).isOn)
      throw new AppError("conflict", "Set up an authenticator app first.");
    return issueRecoveryCodes(change, "second_factor.recovery_codes_made");
  });
}

/** Asks for no proof: it is for the server's own command line. Whether there was one. */
export const dropSecondFactor = (user: UserRuntime, actor: "user" | "system") =>
  user.change(async (change) => {
    const { isOn } = await describeSecondFactor(change);
    deleteSecondFactor(change);
    if (isOn) change.audit({ ...decision("second_factor.removed"), actor });
    return isOn;
  });

export async function removeSecondFactor(caller: Caller, headers: Headers, proof: Proof): Promise<void> {
  await requireProof(caller, headers, proof);
  await dropSecondFactor(caller, "user");
}

/** The second step of signing in. */
export async function enterCode(runtime: Runtime, headers: Headers, code: string): Promise<void> {
  const session = await readSession(runtime, headers);
  if (!session) throw new AppError("unauthenticated", "This sign-in took too long. Start again.");
  if (!session.awaitsCode) return;
  const { id } = unlessSuspended(session);
  countRequest(runtime, `code:${id}`);
  await withCode(runtimeFor(runtime, id), code, (change, { confirmedAt }) => {
    if (!confirmedAt)
      throw new AppError("conflict", "This account's authenticator app was removed. Start again.");
    completeSession(change, session.id, SESSION_SECONDS);
  });
}
