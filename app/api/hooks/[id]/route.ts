import { deleteHook, updateHook } from "@/lib/hooks/hooks";
import { hookPatch, hookReply } from "@/lib/hooks/schemas";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const PATCH = route(
  { summary: "Change a hook, or switch it on or off", params: idParams, body: hookPatch, reply: hookReply },
  (caller, { params, body }) => updateHook(caller, params.id, body),
);

export const DELETE = route(
  { summary: "Delete a hook", params: idParams, reply: done },
  (caller, { params }) => deleteHook(caller, params.id),
);
