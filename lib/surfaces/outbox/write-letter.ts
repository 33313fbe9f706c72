import { findApproval } from "@/db/stores/approvals";
import { findNotifications } from "@/db/stores/notifications";
import { type LetterRow, letterUpdate } from "@/db/stores/surface-outbox";
import { approvalCard } from "@/engine/surfaces/approval-card";
import { literal } from "@/engine/surfaces/format/literal";
import { toMessages } from "@/engine/surfaces/format/to-messages";
import { readWebAddress } from "@/lib/auth/origin";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Station } from "../station";
import { relayAnswer } from "./relay-answer";
import type { Sheet } from "./sheet";

/** The card stays in the outbox while it is open, to lose its buttons wherever it is answered. */
async function showApproval(
  { surface, lease }: Station,
  user: UserRuntime,
  row: LetterRow,
  approvalId: string,
  sheet: Sheet,
) {
  const approval = await findApproval(user, approvalId);
  const isOpen = approval?.status === "pending";
  if (isOpen || sheet.posted.messages.length > 0)
    await sheet.show(approval ? approvalCard(approval, surface) : []);
  if (isOpen) await letterUpdate(user.db, lease, row.id, { approvalId });
  return !isOpen;
}

async function notificationText(user: UserRuntime, id: string): Promise<string> {
  const [notification] = await findNotifications(user, [id]);
  if (!notification) return "";
  const { title, body, href } = notification;
  const origin = readWebAddress(user.runtime.config.env, "AUTH_URL")?.origin;
  const link = origin && href ? `[Open in a0p](<${new URL(href, origin)}>)` : "";
  return [`**${literal(title)}**`, literal(body), link].filter(Boolean).join("\n\n");
}

/** Brings the chat up to date with a letter. False if there is more to come. */
export async function writeLetter(station: Station, row: LetterRow, sheet: Sheet): Promise<boolean> {
  const { letter, userId } = row;
  const user = runtimeFor(station.runtime, userId ?? "");
  if (letter.kind === "answer") return relayAnswer(station, user, row, letter, sheet);
  if (letter.kind === "approval") return showApproval(station, user, row, letter.approvalId, sheet);
  const text = letter.kind === "note" ? letter.text : await notificationText(user, letter.notificationId);
  await sheet.show(toMessages(text, station.surface));
  return true;
}
