import { z } from "zod";
import { openDiscovery } from "@/lib/discoveries/discoveries";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Open a draft as a conversation",
    params: idParams,
    reply: z.object({ conversationId: z.string() }),
  },
  (caller, { params }) => openDiscovery(caller, params.id),
);
