import { setDefaultPreset } from "@/lib/brain/presets";
import { presetReply } from "@/lib/brain/schemas";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const PUT = route(
  { summary: "Choose the brain preset for messages that name no slot", body: idParams, reply: presetReply },
  (caller, { body }) => setDefaultPreset(caller, body.id),
);
