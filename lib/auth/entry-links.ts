import { hasInvitation } from "@/db/stores/invitations";
import { hasSetupLink } from "@/db/stores/setup-links";
import { findOwner } from "@/db/stores/users";
import { runtimeFor } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import type { EntryLink } from "./schemas";
import { canSignIn } from "./sign-in-methods";

export const entryPath = ({ kind, token }: EntryLink) => `/${kind}?${new URLSearchParams({ token })}`;

/** An owner made by A0P_OWNER_TOKEN is "without sign-in", as is one whose only provider was turned off. */
export async function ownerState(runtime: Runtime): Promise<"missing" | "without-sign-in" | "ready"> {
  const owner = await findOwner(runtime.database.db);
  if (!owner) return "missing";
  return (await canSignIn(runtime, runtimeFor(runtime, owner.id))) ? "ready" : "without-sign-in";
}

export async function isOpen(
  runtime: Runtime,
  { kind, token }: { kind: "setup" | "invitation"; token: string },
): Promise<boolean> {
  const { db } = runtime.database;
  if (kind === "invitation") return hasInvitation(db, sha256(token));
  return (await hasSetupLink(db, sha256(token))) && (await ownerState(runtime)) !== "ready";
}
