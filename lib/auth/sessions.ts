import { randomUUID } from "node:crypto";
import { deleteSessions, findSessionHolder, insertSession } from "@/db/stores/sessions";
import type { User } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";
import { authCookie } from "./cookies";

export const SESSION_SECONDS = 30 * 24 * 3600;

export async function startSession({ database }: Runtime, userId: string, method: string): Promise<string> {
  const id = randomUUID();
  await database.change(userId, (change) => insertSession(change, { id, method, seconds: SESSION_SECONDS }));
  return id;
}

/** The session that the request's cookie names, which may have ended. */
export async function readSessionId(runtime: Runtime, headers: Headers): Promise<string | undefined> {
  const cookie = headers.get("cookie");
  if (!cookie) return undefined;
  // Loaded here, so that a server which only programs call never holds it.
  const { getToken } = await import("next-auth/jwt");
  const token = await getToken({
    req: { headers: { cookie } },
    cookieName: authCookie(runtime, headers, "session").name,
    secret: runtime.keys.sessionSecret,
  });
  return typeof token?.sid === "string" ? token.sid : undefined;
}

export async function sessionHolder({ database }: Runtime, id: unknown): Promise<User | undefined> {
  return typeof id === "string" ? findSessionHolder(database.db, id) : undefined;
}

/** Whether there was such a session to end. */
export async function endSession(runtime: Runtime, id: unknown): Promise<boolean> {
  const user = await sessionHolder(runtime, id);
  if (user) await runtime.database.change(user.id, (change) => deleteSessions(change, { only: String(id) }));
  return Boolean(user);
}
