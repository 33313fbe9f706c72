import { z } from "zod";
import { listApprovals } from "@/lib/approvals/approvals";
import { route } from "@/lib/http/route";

const approval = z.object({
  id: z.string(),
  conversationId: z.string(),
  tool: z.string(),
  input: z.unknown().describe("The exact arguments"),
  summary: z.string(),
  reason: z.string(),
  targets: z.array(z.string()).describe("What `always` would allow"),
});

export const GET = route(
  { summary: "List the calls that wait for an answer", reply: z.object({ approvals: z.array(approval) }) },
  async (caller) => ({
    approvals: await listApprovals(caller),
  }),
);
