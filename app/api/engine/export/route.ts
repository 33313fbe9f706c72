import { downloadEngine } from "@/lib/console/export-engine";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "The settings and all that the engine has learnt, as one file",
    description: "Its `settings` are a body for `PATCH /api/settings`.",
    download: "application/json",
  },
  (caller) => downloadEngine(caller),
);
