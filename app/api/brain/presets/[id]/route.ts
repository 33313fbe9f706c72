import { deletePreset, readPreset, replacePreset } from "@/lib/brain/presets";
import { presetBody, presetReply } from "@/lib/brain/schemas";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Read a brain preset", params: idParams, reply: presetReply },
  (caller, { params }) => readPreset(caller, params.id),
);

export const PUT = route(
  {
    summary: "Replace a brain preset's name and stages",
    params: idParams,
    body: presetBody,
    reply: presetReply,
  },
  (caller, { params, body }) => replacePreset(caller, params.id, body),
);

export const DELETE = route(
  { summary: "Delete a brain preset of your own", params: idParams, reply: done },
  (caller, { params }) => deletePreset(caller, params.id),
);
