import { z } from "zod";
import { REGISTRY_LIMITS } from "@/engine/model/registry";
import { PROVIDER_IDS } from "@/engine/model/slot";
import { textLine } from "@/lib/http/common-schemas";
import { baseUrl } from "@/lib/providers/slot-schemas";

const providerName = textLine(REGISTRY_LIMITS.nameChars).regex(
  /^[\p{L}\p{N}][\p{L}\p{N} ._()-]*$/u,
  "must be a name of letters, digits, spaces and . _ - ( )",
);

export const providerParams = z.object({ provider: providerName });

export const registryData = z.strictObject(
  {
    baseURL: baseUrl.optional(),
    requestFormat: z
      .enum(PROVIDER_IDS, { error: `must be one of ${PROVIDER_IDS.join(", ")}` })
      .optional()
      .describe("openai-compatible unless it is given"),
    authHeader: textLine(100)
      .optional()
      .describe("The header's name, never a key. It must be the format's own"),
    streamingFormat: textLine(40).optional().describe("Only sse is spoken"),
    models: z
      .array(textLine(200).min(1, "cannot be empty"), { error: "must be a list of model ids" })
      .max(REGISTRY_LIMITS.models, `may hold at most ${REGISTRY_LIMITS.models}`)
      .optional()
      .describe("Replaces the list"),
    notes: textLine(REGISTRY_LIMITS.noteChars).optional(),
  },
  {
    error: ({ code }) =>
      code === "unrecognized_keys"
        ? "takes only baseURL, requestFormat, authHeader, streamingFormat, models and notes. A key belongs under Account → Models"
        : undefined,
  },
);

export type RegistryData = z.infer<typeof registryData>;

export const registryUpdate = z.object({ provider: providerName, data: registryData });

export const registryReply = z.object({
  id: z.string(),
  provider: z.string(),
  baseURL: z.string(),
  requestFormat: z.enum(PROVIDER_IDS),
  authHeader: z.string(),
  streamingFormat: z.literal("sse"),
  models: z.array(z.string()),
  notes: z.string(),
  builtIn: z.boolean(),
  own: z.boolean().describe("You have added it, or added to it"),
});
