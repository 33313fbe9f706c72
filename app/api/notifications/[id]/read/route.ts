import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { markRead } from "@/lib/notifications/inbox";

export const POST = route(
  { summary: "Mark a notification as read", params: idParams, reply: done },
  (caller, { params }) => markRead(caller, params.id),
);
