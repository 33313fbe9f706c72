import { readHeartbeat } from "@/lib/heartbeat/heartbeat";
import { heartbeatView } from "@/lib/heartbeat/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "The heartbeat's tasks, and its checks of the audit chain", reply: heartbeatView },
  readHeartbeat,
);
