import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteNotifications, listInbox } from "@/lib/notifications/inbox";
import { inboxQuery, inboxReply } from "@/lib/notifications/schemas";

export const GET = route(
  { summary: "List your notifications, newest first", query: inboxQuery, reply: inboxReply },
  (caller, { query }) => listInbox(caller, query),
);

export const DELETE = route(
  { summary: "Delete the notifications that you have read", reply: done },
  (caller) => deleteNotifications(caller),
);
