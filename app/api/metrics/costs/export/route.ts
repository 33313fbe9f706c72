import { route } from "@/lib/http/route";
import { exportQuery, exportSpend } from "@/lib/spend/export-spend";

export const GET = route(
  { summary: "A month's spend as CSV", query: exportQuery, download: "text/csv" },
  (caller, { query }) => exportSpend(caller, query),
);
