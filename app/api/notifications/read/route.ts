import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { markRead } from "@/lib/notifications/inbox";

export const POST = route({ summary: "Mark all notifications as read", reply: done }, (caller) =>
  markRead(caller),
);
