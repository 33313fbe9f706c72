import { z } from "zod";
import { listRules } from "@/lib/approvals/approvals";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: 'List the "Always allow" rules',
    reply: z.object({ rules: z.array(z.object({ id: z.string(), tool: z.string(), target: z.string() })) }),
  },
  async (caller) => ({
    rules: await listRules(caller),
  }),
);
