import { JSON_LINES } from "@/lib/http/download";
import { route } from "@/lib/http/route";
import { downloadLog, logParams } from "@/lib/logs/read-logs";

export const GET = route(
  { summary: "A log stream as a JSON Lines file, oldest first", params: logParams, download: JSON_LINES },
  (caller, { params }) => downloadLog(caller, params.stream),
);
