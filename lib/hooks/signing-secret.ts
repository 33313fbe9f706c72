import { randomBytes } from "node:crypto";
import type { UserRuntime } from "@/lib/runtime/caller";

type Signer = "hook" | "custom-tool" | "receiver" | "caller" | "sender";

export const signingBinding = (signer: Signer, userId: string, id: string) => `${signer}:${userId}:${id}`;

export const sealSigningSecret = (
  { runtime, userId }: UserRuntime,
  id: string,
  secret: string,
  signer: Signer,
) => runtime.keys.seal(secret, signingBinding(signer, userId, id));

/** In the form that Standard Webhooks libraries take. */
export function newSigningSecret(user: UserRuntime, id: string, signer: Signer = "hook") {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  return { secret, sealedSecret: sealSigningSecret(user, id, secret, signer) };
}

/** Undefined if it has none, or if the instance key has changed since it was made. */
export function signingSecretOf(
  { runtime, userId }: UserRuntime,
  { id, sealedSecret }: { id: string; sealedSecret: string | null },
  signer: Signer = "hook",
): string | undefined {
  return sealedSecret ? runtime.keys.unseal(sealedSecret, signingBinding(signer, userId, id)) : undefined;
}
