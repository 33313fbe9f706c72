import { randomBytes } from "node:crypto";
import type { HookRow } from "@/db/stores/hooks";
import type { UserRuntime } from "@/lib/runtime/caller";

const binding = (userId: string, hookId: string) => `hook:${userId}:${hookId}`;

/** In the form that Standard Webhooks libraries take. */
export function newSigningSecret({ runtime, userId }: UserRuntime, hookId: string) {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  return { secret, sealedSecret: runtime.keys.seal(secret, binding(userId, hookId)) };
}

/** Undefined if the instance key has changed since the hook was made. */
export function signingSecretOf({ runtime, userId }: UserRuntime, hook: HookRow): string | undefined {
  return runtime.keys.unseal(hook.sealedSecret, binding(userId, hook.id));
}
