import { z } from "zod";
import { publicRoute } from "@/lib/http/route";
import { checkHealth } from "@/lib/runtime/health";

export const GET = publicRoute(
  { summary: "Whether the server can take a turn", reply: z.object({ status: z.literal("ok") }) },
  checkHealth,
);
