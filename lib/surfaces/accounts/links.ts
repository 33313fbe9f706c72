import type { Change, Scope } from "@/db/scope";
import { type Link, readLinks, removeLink } from "@/db/stores/surface-links";
import { removeLettersTo } from "@/db/stores/surface-outbox";
import { decision } from "@/engine/audit/decision";
import { notFound } from "@/engine/errors";
import type { LinkView } from "@/engine/surfaces/views";
import type { UserRuntime } from "@/lib/runtime/caller";

/** The most recently used first. */
export async function listLinks(scope: Scope): Promise<LinkView[]> {
  return (await readLinks(scope)).map(({ id, surface, name, usedAt, createdAt }) => ({
    id,
    surface,
    name,
    usedAt: usedAt.toISOString(),
    createdAt: createdAt.toISOString(),
  }));
}

/** Nothing more is sent to the account, not even what was on its way. */
export function dropLink(change: Change, link: Link): void {
  removeLink(change, link.id);
  removeLettersTo(change, link);
  change.audit(decision("chat_account.unlinked", { refs: [link.id], facts: { surface: link.surface } }));
}

export async function unlinkAccount(user: UserRuntime, id: string): Promise<void> {
  await user.change(async (change) => {
    const link = (await readLinks(change)).find((each) => each.id === id);
    if (!link) throw notFound("linked account");
    dropLink(change, link);
  });
}
