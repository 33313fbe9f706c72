import { downloadAuditChain } from "@/lib/audit/audit-log";
import { JSON_LINES } from "@/lib/http/download";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "The whole audit chain as JSON Lines",
    description: "The first line holds the signed head and the public key; each further one, an event.",
    download: JSON_LINES,
  },
  (caller) => downloadAuditChain(caller),
);
