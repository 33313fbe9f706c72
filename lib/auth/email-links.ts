import { findEmailLink, insertEmailLink, type LinkPurpose } from "@/db/stores/email-links";
import type { Runtime } from "@/lib/runtime/runtime";
import { randomSecret, sha256 } from "@/lib/secrets/digest";

export const LINK_MINUTES = 30;

/** The path of a one-time link, which proves that its holder may speak for this email. */
export async function makeEmailLink(
  { database }: Runtime,
  purpose: LinkPurpose,
  email: string,
): Promise<string> {
  const token = randomSecret();
  await insertEmailLink(database.db, { hash: sha256(token), purpose, email, seconds: LINK_MINUTES * 60 });
  return `/${purpose}?${new URLSearchParams({ token })}`;
}

/** Looking does not use a link up, since mail scanners open links too. */
export const emailOfLink = ({ database }: Runtime, purpose: LinkPurpose, token: string) =>
  findEmailLink(database.db, purpose, sha256(token));
