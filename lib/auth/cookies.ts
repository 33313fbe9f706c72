import type { Runtime } from "@/lib/runtime/runtime";
import { browserOrigin } from "./origin";

/** Cookies ignore the port, so the name holds the key's id: two a0ps on one host keep separate ones. */
export function authCookie({ config, keys }: Runtime, headers: Headers, purpose: "session" | "intent") {
  const secure = browserOrigin(config.env, headers).protocol === "https:";
  return {
    name: `${secure ? "__Host-" : ""}a0p-${purpose}-${keys.keyId.slice(0, 8)}`,
    options: { httpOnly: true, sameSite: "lax", path: "/", secure } as const,
  };
}
