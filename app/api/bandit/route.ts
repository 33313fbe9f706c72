import { z } from "zod";
import { DOMAINS } from "@/engine/bandit/arm";
import { readBandit, resetBandit } from "@/lib/bandit/bandit";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

const arm = z.object({
  name: z.string(),
  label: z.string(),
  enabled: z.boolean(),
  pulls: z.int(),
  ema: z.number().describe("The moving average of its rewards, from 0 to 1"),
  score: z.number().nullable().describe("UCB1; null until its first pull"),
});

export const GET = route(
  {
    summary: "The bandit's arms in its four domains",
    reply: z.object({
      enabled: z.boolean(),
      domains: z.array(z.object({ domain: z.enum(DOMAINS), arms: z.array(arm) })),
      rewards: z.array(z.number()).describe("Of the last 100 answers, oldest first"),
    }),
  },
  (caller) => readBandit(caller),
);

export const DELETE = route({ summary: "Make the bandit forget its rewards", reply: done }, (caller) =>
  resetBandit(caller),
);
