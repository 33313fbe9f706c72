import { spendReport } from "@/engine/budget/spend-report";
import { route } from "@/lib/http/route";
import { monthQuery, reportSpend } from "@/lib/spend/report-spend";

export const GET = route(
  {
    summary: "A month's spend by day, model, cause and conversation, with a forecast",
    query: monthQuery,
    reply: spendReport,
  },
  (caller, { query }) => reportSpend(caller, query.month),
);
