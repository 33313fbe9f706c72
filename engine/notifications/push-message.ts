import { clipLine } from "@/engine/text/clip";
import type { NotificationView } from "./notification";

const MOST_AT_ONCE = 3;
/** At the six bytes that JSON may need for a character, these keep a message within Web Push's 3,993. */
const BODY_CHARS = 300;
const HREF_CHARS = 180;

/** What public/sw.js is sent. */
export interface PushMessage {
  /** A message replaces one with the same tag, so one that is sent twice shows once. */
  tag: string;
  title: string;
  body: string;
  href: string;
  /** The notification that a tap marks as read. */
  id?: string;
}

/** A night's worth comes as one message. */
export function pushMessages(notifications: readonly NotificationView[]): PushMessage[] {
  if (notifications.length > MOST_AT_ONCE) {
    const body = clipLine(notifications.map(({ title }) => title).join(" · "), BODY_CHARS);
    const title = `${notifications.length} new notifications`;
    return [{ tag: `from-${notifications[0]?.id}`, title, body, href: "/inbox" }];
  }
  return notifications.map(({ id, title, body, href }) => ({
    id,
    tag: id,
    title,
    body: clipLine(body, BODY_CHARS),
    href: href && href.length <= HREF_CHARS ? href : "/inbox",
  }));
}
