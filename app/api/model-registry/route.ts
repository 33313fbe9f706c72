import { z } from "zod";
import { route } from "@/lib/http/route";
import { listRegistry } from "@/lib/model-registry/registry";
import { registryReply } from "@/lib/model-registry/schemas";

export const GET = route(
  {
    summary: "List the providers that the slot form offers you",
    reply: z.object({ providers: z.array(registryReply) }),
  },
  async (caller) => ({ providers: await listRegistry(caller) }),
);
