import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteDevice } from "@/lib/notifications/devices";

export const DELETE = route(
  { summary: "Delete a push device", params: idParams, reply: done },
  (caller, { params }) => deleteDevice(caller, params.id),
);
