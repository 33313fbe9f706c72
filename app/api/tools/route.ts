import { route } from "@/lib/http/route";
import { listTools } from "@/lib/tools/list-tools";

export const GET = route({ summary: "List the agent's tools" }, async (caller) => ({
  tools: await listTools(caller),
}));
