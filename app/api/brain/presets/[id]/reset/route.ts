import { resetPreset } from "@/lib/brain/presets";
import { presetReply } from "@/lib/brain/schemas";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Put a built-in brain preset back as it came", params: idParams, reply: presetReply },
  (caller, { params }) => resetPreset(caller, params.id),
);
