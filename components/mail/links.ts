import { withQuery } from "@/components/files/links";
import { BACK_TO_CHAT } from "@/components/ui/page";
import type { MailQuery, MailSummary } from "@/engine/mail/message";

export const MAIL_HOME = { label: "Mail", href: "/mail", parent: BACK_TO_CHAT };

export const mailHref = ({ folder, q, pageToken }: Partial<MailQuery>) =>
  withQuery("/mail", { folder, q, pageToken });

export const messageHref = ({ id, threadId }: Pick<MailSummary, "id" | "threadId">) =>
  withQuery(`/mail/${threadId}`, { open: id });

export const composeHref = (reply?: string, toAll = false) =>
  withQuery("/mail/compose", { reply, all: toAll ? 1 : undefined });

export const attachmentHref = (id: string, number: number) =>
  `/api/gmail/messages/${id}/attachments/${number}`;
