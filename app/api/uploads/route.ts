import { uploadPermit, uploadToPermit } from "@/engine/files/direct-upload";
import { permitUpload } from "@/lib/attachments/direct-uploads";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Get a token to send one file straight to Blob storage",
    description:
      "Once it is there, post `{uploads: [{id, filename}]}` as JSON to the route that would have taken the file: " +
      "`/api/files/upload`, `/api/attachments` or `/api/import`. Where storage is a folder, this gives 409.",
    body: uploadToPermit,
    reply: uploadPermit,
  },
  (caller, { body }) => permitUpload(caller, body),
);
