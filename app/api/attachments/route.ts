import { uploadAttachments } from "@/lib/attachments/upload";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Upload files, as multipart fields named `file`" },
  (caller, { request }) => uploadAttachments(caller, request),
);
