import { cookies } from "next/headers";
import type { Runtime } from "@/lib/runtime/runtime";
import { authCookie } from "./cookies";
import type { Intent } from "./outside-identity";

/** As long as next-auth's own state lasts. */
const INTENT_SECONDS = 15 * 60;

// Sealed to the OAuth state of one trip to a provider, so an abandoned trip cannot colour a later one.
const bindingOf = (url: string) => `sign-in-intent:${new URL(url).searchParams.get("state")}`;

export async function rememberIntent(
  runtime: Runtime,
  headers: Headers,
  authorizationUrl: string,
  intent: Intent,
): Promise<void> {
  const { name, options } = authCookie(runtime, headers, "intent");
  const sealed = runtime.keys.seal(JSON.stringify(intent), bindingOf(authorizationUrl));
  (await cookies()).set(name, sealed, { ...options, maxAge: INTENT_SECONDS });
}

export async function recallIntent(runtime: Runtime, callback: Request): Promise<Intent | undefined> {
  const sealed = (await cookies()).get(authCookie(runtime, callback.headers, "intent").name)?.value;
  const text = sealed && runtime.keys.unseal(sealed, bindingOf(callback.url));
  return text ? (JSON.parse(text) as Intent) : undefined;
}
