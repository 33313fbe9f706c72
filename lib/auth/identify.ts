import { findTokenHolder } from "@/db/stores/api-tokens";
import { noteSessionUse } from "@/db/stores/sessions";
import type { Holder, User } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { describeDevice } from "./describe-device";
import { unlessSuspended } from "./refusals";
import { readSession } from "./sessions";

async function browserHolder(runtime: Runtime, headers: Headers): Promise<Holder | undefined> {
  const session = await readSession(runtime, headers);
  if (!session || session.awaitsCode) return undefined;
  if (!session.isUseNoted)
    await noteSessionUse(runtime.database.db, session.id, await describeDevice(headers));
  return session;
}

/** Who sent these headers, if anybody known. One query, as a rule. It refuses a member who is suspended. */
export async function identify(runtime: Runtime, headers: Headers): Promise<User | undefined> {
  const token = /^Bearer +(.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
  // A bad token never falls back on the cookie: a request with a token skips the cross-site check.
  const holder = await (token === undefined
    ? browserHolder(runtime, headers)
    : findTokenHolder(runtime.database.db, sha256(token)));
  return holder && unlessSuspended(holder);
}
