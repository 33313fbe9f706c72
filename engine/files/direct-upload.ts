import { z } from "zod";

export const uploadToPermit = z.object({
  size: z.int().nonnegative().describe("In bytes"),
  purpose: z.enum(["file", "import"]).default("file").describe("`file` for the workspace or an attachment"),
});

export const uploadPermit = z.object({
  id: z.string(),
  pathname: z.string(),
  token: z.string().describe("For `put` of `@vercel/blob/client`, with this pathname and private access"),
});

export const sentUploads = z.object({
  uploads: z.array(z.object({ id: z.uuid(), filename: z.string().max(4096) })).min(1),
});

export type UploadToPermit = z.infer<typeof uploadToPermit>;
export type UploadPermit = z.infer<typeof uploadPermit>;
