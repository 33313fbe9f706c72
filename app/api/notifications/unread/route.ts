import { route } from "@/lib/http/route";
import { readUnread } from "@/lib/notifications/inbox";
import { unreadReply } from "@/lib/notifications/schemas";

export const GET = route({ summary: "Count your unread notifications", reply: unreadReply }, readUnread);
