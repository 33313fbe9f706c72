"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { fromPhone } from "@/lib/subcore/schemas";
import { clearRisk, pullSeeds, pushSeeds } from "@/lib/subcore/subcore";

export const clearRiskAction = action({ input: z.void() }, (caller) => clearRisk(caller));

export const pullSeedsAction = action({ input: z.void() }, (caller) => pullSeeds(caller));

export const pushSeedsAction = action({ input: fromPhone }, (caller, payload) => pushSeeds(caller, payload));
