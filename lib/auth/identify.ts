import { findTokenHolder } from "@/db/stores/api-tokens";
import type { User } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";

/** Who sent these headers, if anybody known. */
export async function identify(runtime: Runtime, headers: Headers): Promise<User | undefined> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  return token ? findTokenHolder(runtime.database.db, sha256(token)) : undefined;
}
