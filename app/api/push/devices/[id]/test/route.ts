import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { testDevice } from "@/lib/notifications/devices";

export const POST = route(
  { summary: "Send a device a test push", params: idParams, reply: done },
  (caller, { params }) => testDevice(caller, params.id),
);
