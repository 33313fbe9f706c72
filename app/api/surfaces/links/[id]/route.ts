import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { unlinkAccount } from "@/lib/surfaces/accounts/links";

export const DELETE = route(
  { summary: "Unlink a chat account", params: idParams, reply: done },
  (caller, { params }) => unlinkAccount(caller, params.id),
);
