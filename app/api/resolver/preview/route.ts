import { route } from "@/lib/http/route";
import { previewPlace } from "@/lib/resolver/preview";
import { previewQuery, previewReply } from "@/lib/resolver/schemas";

export const GET = route(
  {
    summary: "Show which context, skills and capabilities apply in a place, and why",
    query: previewQuery,
    reply: previewReply,
  },
  (caller, { query }) => previewPlace(caller, query.scope, query.write_like !== "false"),
);
