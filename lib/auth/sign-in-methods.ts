import type { Scope } from "@/db/scope";
import { deleteIdentity, selectIdentities } from "@/db/stores/identities";
import { readPasswordHash } from "@/db/stores/users";
import { AppError, notFound } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { readProviders } from "./provider-settings";

export async function listSignInMethods({ config }: Runtime, user: Scope) {
  const providers = readProviders(config.env);
  const [passwordHash, linked] = await Promise.all([readPasswordHash(user), selectIdentities(user)]);
  return {
    hasPassword: passwordHash !== null,
    identities: linked.map(({ id, issuer, email }) => {
      const provider = providers.find((each) => each.issuer === issuer);
      return { id, email, name: provider?.name ?? new URL(issuer).host, usable: Boolean(provider) };
    }),
  };
}

export async function canSignIn(runtime: Runtime, user: Scope): Promise<boolean> {
  const { hasPassword, identities } = await listSignInMethods(runtime, user);
  return hasPassword || identities.some(({ usable }) => usable);
}

export function unlinkIdentity(caller: Caller, id: string): Promise<void> {
  return caller.change(async (change) => {
    if (!(await deleteIdentity(change, id))) throw notFound("sign-in method");
    if (!(await canSignIn(caller.runtime, change))) {
      throw new AppError("conflict", "That is your only way to sign in. Set a password first.");
    }
  });
}
