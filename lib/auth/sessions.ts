import { randomUUID } from "node:crypto";
import { findSecondFactor } from "@/db/stores/second-factors";
import { deleteSessions, findSession, insertSession } from "@/db/stores/sessions";
import type { Runtime } from "@/lib/runtime/runtime";
import { authCookie } from "./cookies";
import { describeDevice } from "./describe-device";

export const SESSION_SECONDS = 30 * 24 * 3600;
const CODE_SECONDS = 10 * 60;

/** Every way to sign in ends here, so none gets round a second factor: the session opens nothing until its code is given. */
export async function startSession(
  { database }: Runtime,
  headers: Headers,
  { userId, method }: { userId: string; method: string },
): Promise<string> {
  const id = randomUUID();
  const device = await describeDevice(headers);
  await database.change(userId, async (change) => {
    const awaitsCode = Boolean((await findSecondFactor(change))?.confirmedAt);
    insertSession(change, {
      id,
      method,
      device,
      awaitsCode,
      seconds: awaitsCode ? CODE_SECONDS : SESSION_SECONDS,
    });
  });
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

/** It may still await its code, and its holder may be suspended. */
export async function openSession({ database }: Runtime, id: unknown) {
  return typeof id === "string" ? findSession(database.db, id) : undefined;
}

export const readSession = async (runtime: Runtime, headers: Headers) =>
  openSession(runtime, await readSessionId(runtime, headers));

/** Whether there was such a session to end. */
export async function endSession(runtime: Runtime, id: unknown): Promise<boolean> {
  const session = await openSession(runtime, id);
  if (session)
    await runtime.database.change(session.user.id, (change) => deleteSessions(change, { only: session.id }));
  return Boolean(session);
}
