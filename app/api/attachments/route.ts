import { z } from "zod";
import { uploadAttachments } from "@/lib/attachments/upload";
import { route } from "@/lib/http/route";

const attachment = z.object({
  id: z.string(),
  filename: z.string(),
  mediaType: z.string(),
  size: z.int(),
  path: z.string().describe("Its copy in the workspace"),
  url: z.string().describe("For a message's `file` part"),
});

export const POST = route(
  {
    summary: "Upload files, as multipart fields named `file`",
    upload: "file",
    reply: z.object({ attachments: z.array(attachment) }),
  },
  (caller, { request }) => uploadAttachments(caller, request),
);
