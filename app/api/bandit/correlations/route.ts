import { z } from "zod";
import { readCorrelations } from "@/lib/bandit/bandit";
import { pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

const correlation = z.object({
  toolArm: z.string().nullable(),
  modelArm: z.string(),
  ptcaArm: z.string().nullable(),
  pcnaArm: z.string().nullable(),
  jointReward: z.number().describe("The mean over its answers"),
  answers: z.int(),
});

export const GET = route(
  {
    summary: "The combinations of arms that did best together",
    query: z.object({ limit: pageLimit }),
    reply: z.object({ correlations: z.array(correlation) }),
  },
  async (caller, { query }) => ({ correlations: await readCorrelations(caller, query.limit) }),
);
