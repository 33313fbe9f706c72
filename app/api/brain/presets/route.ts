import { z } from "zod";
import { createPreset, listPresets } from "@/lib/brain/presets";
import { presetBody, presetReply } from "@/lib/brain/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List your brain presets, the built-in ones first",
    reply: z.object({ presets: z.array(presetReply) }),
  },
  async (caller) => ({ presets: await listPresets(caller) }),
);

export const POST = route(
  { summary: "Add a brain preset", body: presetBody, reply: presetReply },
  (caller, { body }) => createPreset(caller, body),
);
