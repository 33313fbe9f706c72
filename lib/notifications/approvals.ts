import type { Change } from "@/db/scope";
import type { Approval } from "@/db/stores/approvals";
import { eraseByKey } from "@/db/stores/notifications";
import { notify } from "./notify";

const keysOf = (turnId: string) => `approval:${turnId}:`;

/** The request that the notification with this key is about, if any. */
export function approvalOf(key: string): Pick<Approval, "id" | "turnId"> | undefined {
  const [, turnId, id] = /^approval:(.+):([^:]+)$/.exec(key) ?? [];
  return turnId && id ? { turnId, id } : undefined;
}

export function notifyOfApproval(
  change: Change,
  { id, turnId, conversationId, summary }: Pick<Approval, "id" | "turnId" | "conversationId" | "summary">,
  runTitle?: string,
): void {
  notify(change, {
    kind: "approval",
    title: `${runTitle ? `“${runTitle}”` : "The agent"} needs your approval`,
    body: summary,
    href: `/c/${encodeURIComponent(conversationId)}`,
    key: keysOf(turnId) + id,
  });
}

/** For a turn that waits no longer, whether it was answered, stopped or steered. */
export const dismissApprovals = (change: Change, turnId: string) => eraseByKey(change, keysOf(turnId));
