import { z } from "zod";
import { SETTINGS } from "@/engine/settings/registry";
import { describeBudget } from "@/lib/budget/budget";
import { route } from "@/lib/http/route";
import { updateSettings } from "@/lib/settings/settings";

const limits = z.object({
  monthlyUsd: SETTINGS.monthlyUsd.schema,
  dailyUsd: SETTINGS.dailyUsd.schema,
  turnUsd: SETTINGS.turnUsd.schema,
});
const reply = limits.extend({
  spentUsd: z.number().describe("In this UTC month"),
  reservedUsd: z.number().describe("The worst case of the calls that are under way"),
});
const someLimits = limits
  .partial()
  .refine((given) => Object.keys(given).length > 0, "must set monthlyUsd, dailyUsd or turnUsd");

export const GET = route(
  { summary: "The spending limits, and what is spent this month", reply },
  describeBudget,
);

export const PUT = route(
  { summary: "Set spending limits; null turns the daily or the turn's off", body: someLimits, reply },
  async (caller, { body }) => {
    await updateSettings(caller, body);
    return describeBudget(caller);
  },
);
