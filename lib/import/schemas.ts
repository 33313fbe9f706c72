import { z } from "zod";
import { FORMAT_NAMES, type ImportFormat } from "@/engine/import/conversation";
import { instant } from "@/lib/http/common-schemas";

export const importView = z.object({
  id: z.string(),
  filename: z.string(),
  size: z.int(),
  status: z
    .enum(["running", "done", "failed"])
    .describe("Once it is `done`, its conversations can be searched"),
  waiting: z.boolean().describe("It is `running`, but has yet to be taken up"),
  cancelled: z.boolean(),
  progress: z.number().describe("From 0 to 1"),
  imported: z.int().describe("Conversations that are new, or have gained messages"),
  grown: z.int().describe("Those of `imported` that were there already"),
  skipped: z.int().describe("Conversations that were there already, or are empty"),
  failed: z.int().describe("Conversations that are broken"),
  messages: z.int().describe("Messages that were added"),
  formats: z.array(z.enum(Object.keys(FORMAT_NAMES) as ImportFormat[])),
  error: z.string().nullable().describe("Why it has `failed`"),
  problems: z
    .array(z.object({ kind: z.enum(["failed", "skipped", "note"]), what: z.string(), reason: z.string() }))
    .describe("The first 500"),
  createdAt: instant,
});
