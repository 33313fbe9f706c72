export const NOTIFICATION_KINDS = [
  "finished",
  "failed",
  "approval",
  "budget",
  "reminder",
  "discovery",
  "alert",
] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

export const INBOX = { titleChars: 160, bodyChars: 2000, keptDays: 90, keptMost: 500, devices: 10 } as const;

export interface NotificationDraft {
  kind: NotificationKind;
  title: string;
  /** Plain text. */
  body?: string;
  /** The path of the page that it opens. If that is a conversation's, it is deleted with the conversation. */
  href?: string;
  /** A second notification with the same key is dropped, even if the first has been deleted. */
  key?: string;
  /** It is pushed even in quiet hours. */
  urgent?: boolean;
  /** It may quote the user's mail or Drive, and so may a briefing that quotes it. */
  confidential?: boolean;
  /** The conversation whose words it holds, where `href` does not tell. */
  conversationId?: string;
  /** The run that it is about, where that has no conversation. The bridge gives it as the cause. */
  runId?: string;
  /** It goes neither to the bridge nor to a chat app. */
  staysHere?: boolean;
}

export interface NotificationView {
  id: string;
  kind: NotificationKind;
  title: string;
  body: string;
  href: string | null;
  read: boolean;
  createdAt: string;
}

export interface DeviceView {
  id: string;
  name: string;
  /** SHA-256 of its endpoint, by which a browser finds itself. */
  digest: string;
  pushedAt: string | null;
  problem: string | null;
}
