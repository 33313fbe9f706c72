import { z } from "zod";
import { listPatterns, PATTERN_IDS } from "@/engine/hub/patterns";
import { route } from "@/lib/http/route";

const pattern = z.object({
  id: z.enum(PATTERN_IDS),
  name: z.string(),
  description: z.string(),
  requiredArgs: z.array(z.string()),
  optionalArgs: z.array(z.string()),
});

export const GET = route(
  { summary: "List the hub's six patterns", reply: z.object({ patterns: z.array(pattern) }) },
  () => ({ patterns: listPatterns() }),
);
