import { revenueReport } from "@/engine/members/views";
import { reportRevenue, revenueQuery } from "@/lib/admin/revenue";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Revenue against model cost, by month and by user",
    access: "owner",
    query: revenueQuery,
    reply: revenueReport,
  },
  (owner, { query }) => reportRevenue(owner, query),
);
