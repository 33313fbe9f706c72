import { signDeviceOut } from "@/lib/auth/devices";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const DELETE = route(
  { summary: "Sign one browser out", params: idParams, reply: done },
  (caller, { params }) => signDeviceOut(caller, params.id),
);
