import { z } from "zod";
import { serveAttachment } from "@/lib/attachments/serve-attachment";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Download an attachment", params: z.object({ id: z.string() }), download: "*/*" },
  (caller, { params }) => serveAttachment(caller, params.id),
);
