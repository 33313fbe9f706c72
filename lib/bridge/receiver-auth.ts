import type { z } from "zod";
import type { ReceiverRow } from "@/db/stores/bridge-receivers";
import { AppError } from "@/engine/errors";
import { basicAuth } from "@/lib/network/headers";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { receiverAuth } from "./schemas";

type Addressed = Pick<ReceiverRow, "id" | "url">;

export const authBinding = (userId: string, { id, url }: Addressed) =>
  `receiver-auth:${userId}:${id}:${new URL(url).origin}`;

/** Without a new secret the one from `before` is kept, but never for another host. */
export function sealAuth(
  { runtime, userId }: UserRuntime,
  receiver: Addressed,
  wanted: z.output<typeof receiverAuth>,
  before?: ReceiverRow,
): ReceiverRow["auth"] {
  if (wanted.kind === "none") return { kind: "none", name: "" };
  const { kind, name, secret } = wanted;
  if (secret) return { kind, name, sealed: runtime.keys.seal(secret, authBinding(userId, receiver)) };
  const what = kind === "basic" ? "password" : "header's value";
  if (before?.auth.kind !== kind) throw new AppError("invalid", `Give the ${what}.`);
  if (authBinding(userId, before) !== authBinding(userId, receiver))
    throw new AppError("invalid", `The ${what} goes only to the host that it was saved for. Give it again.`);
  return { ...before.auth, name };
}

export function openAuth({ runtime, userId }: UserRuntime, receiver: ReceiverRow) {
  const { kind, name, sealed } = receiver.auth;
  const secret = (sealed && runtime.keys.unseal(sealed, authBinding(userId, receiver))) ?? "";
  const headers = { none: {}, header: { [name]: secret }, basic: { authorization: basicAuth(name, secret) } };
  return { secret, headers: headers[kind] };
}
