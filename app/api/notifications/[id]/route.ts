import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteNotifications } from "@/lib/notifications/inbox";

export const DELETE = route(
  { summary: "Delete a notification", params: idParams, reply: done },
  (caller, { params }) => deleteNotifications(caller, params.id),
);
