"use server";

import { LOG_ENTRIES_PER_PAGE } from "@/components/console/logs/streams";
import { action } from "@/lib/http/action";
import { logParams, logQuery, readLog } from "@/lib/logs/read-logs";

export const readLogAction = action(
  { input: logQuery.extend(logParams.shape) },
  (caller, { stream, ...query }) => readLog(caller, stream, { ...query, limit: LOG_ENTRIES_PER_PAGE }),
);
