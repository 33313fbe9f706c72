import { z } from "zod";
import { listDiscoveries } from "@/lib/discoveries/discoveries";
import { discoveryView } from "@/lib/heartbeat/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List the discovery drafts that you have not opened, newest first",
    reply: z.object({ discoveries: z.array(discoveryView) }),
  },
  async (caller) => ({ discoveries: await listDiscoveries(caller) }),
);
