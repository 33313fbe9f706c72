import { z } from "zod";
import { SETTINGS } from "@/engine/settings/registry";
import { describeBudget } from "@/lib/budget/budget";
import { route } from "@/lib/http/route";
import { updateSettings } from "@/lib/settings/settings";

export const GET = route({ summary: "This month's spending limit, and what is spent" }, describeBudget);

export const PUT = route(
  { summary: "Set the monthly spending limit", body: z.object({ monthlyUsd: SETTINGS.monthlyUsd.schema }) },
  async (caller, { body }) => {
    await updateSettings(caller, body);
    return describeBudget(caller);
  },
);
