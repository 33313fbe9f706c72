import { z } from "zod";
import { createHook, listHooks } from "@/lib/hooks/hooks";
import { hookReply, newHook } from "@/lib/hooks/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List your hooks, in the order in which they are asked",
    reply: z.object({ hooks: z.array(hookReply) }),
  },
  async (caller) => ({ hooks: await listHooks(caller) }),
);

export const POST = route(
  {
    summary: "Add a hook, whose signing secret is shown only now",
    body: newHook,
    reply: hookReply.extend({ secret: z.string() }),
  },
  (caller, { body }) => createHook(caller, body),
);
