import { z } from "zod";
import { publicRoute } from "@/lib/http/route";
import { checkReadiness } from "@/lib/runtime/health";

export const GET = publicRoute(
  {
    summary: "Whether a load balancer should send requests here",
    description: "As `/api/health`, but 503 from the moment that the server is asked to stop.",
    reply: z.object({ status: z.literal("ok") }),
  },
  checkReadiness,
);
