import { findTokenHolder } from "@/db/stores/api-tokens";
import type { User } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { readSessionId, sessionHolder } from "./sessions";

/** Who sent these headers, if anybody known. One query. */
export async function identify(runtime: Runtime, headers: Headers): Promise<User | undefined> {
  const token = /^Bearer +(.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
  // A bad token never falls back on the cookie: a request with a token skips the cross-site check.
  if (token !== undefined) return findTokenHolder(runtime.database.db, sha256(token));
  return sessionHolder(runtime, await readSessionId(runtime, headers));
}
