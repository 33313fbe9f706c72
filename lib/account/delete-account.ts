import type { z } from "zod";
import {
  closeDeletion,
  deleteUser,
  eraseMentionsOf,
  insertDeletion,
  listDeletions,
} from "@/db/stores/deletions";
import { findMember, setSuspended } from "@/db/stores/members";
import { keepCostOfDeparted } from "@/db/stores/owners-cost";
import { readStanding } from "@/db/stores/standing";
import { findOwner } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { requireProof } from "@/lib/auth/prove";
import { email, proof } from "@/lib/auth/schemas";
import { closeBilling } from "@/lib/billing/close-account";
import { disconnect } from "@/lib/connections/disconnect";
import { stopWork } from "@/lib/halt/stop-work";
import { type Caller, runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import { eachApart } from "@/lib/runtime/each-apart";
import type { Runtime } from "@/lib/runtime/runtime";

/** By then every instance has noticed, and none writes a last checkpoint or a command's file. */
const SETTLED_SECONDS = 300;

export const deletionRequest = proof.extend({ email });

/** Doing it again does no harm. */
async function erase(user: UserRuntime): Promise<void> {
  const { runtime, db, userId } = user;
  if (await findMember(db, userId)) {
    await stopWork(user);
    for (const service of (await readStanding(user)).connected) await disconnect(user, service);
    const owner = await findOwner(db);
    if (owner) await runtime.database.change(owner.id, (change) => eraseMentionsOf(change, userId));
  }
  await runtime.storage.removeUser(userId);
  await user.change((change) => {
    keepCostOfDeparted(change);
    deleteUser(change);
  });
}

/** Once the deletion is stored, it is finished even if this process dies. */
export async function deleteAccount(user: UserRuntime): Promise<void> {
  await closeBilling(user);
  await user.change((change) => {
    setSuspended(change, true);
    insertDeletion(change);
  });
  await erase(user);
}

export async function deleteOwnAccount(
  caller: Caller,
  headers: Headers,
  request: z.output<typeof deletionRequest>,
): Promise<void> {
  if (caller.user.role === "owner")
    throw new AppError(
      "conflict",
      "The owner's account goes only with the server: delete its database and its data folder.",
    );
  if (request.email !== caller.user.email)
    throw new AppError("forbidden", "That is not this account's email.");
  await requireProof(caller, headers, request);
  await deleteAccount(caller);
}

/** Finishes what a crash cut short, and removes what was written late. */
export async function finishDeletions(runtime: Runtime): Promise<void> {
  const { db } = runtime.database;
  await eachApart(await listDeletions(db, SETTLED_SECONDS), async ({ id }) => {
    await erase(runtimeFor(runtime, id));
    await closeDeletion(db, id);
  });
}
