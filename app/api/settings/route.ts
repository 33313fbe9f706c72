import { z } from "zod";
import { settingsPatch } from "@/engine/settings/registry";
import { route } from "@/lib/http/route";
import { listSettings, updateSettings } from "@/lib/settings/settings";

const reply = z.object({
  settings: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      help: z.string(),
      default: z.unknown(),
      value: z.unknown(),
    }),
  ),
});

export const GET = route(
  { summary: "List the settings, with their ranges and values", reply },
  async (caller) => ({
    settings: await listSettings(caller),
  }),
);

export const PATCH = route(
  { summary: "Change settings", body: settingsPatch, reply },
  async (caller, { body }) => ({
    settings: await updateSettings(caller, body),
  }),
);
