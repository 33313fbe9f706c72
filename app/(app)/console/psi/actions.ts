"use server";

import { PSI } from "@/engine/psi/psi";
import { action } from "@/lib/http/action";
import { boostDimension } from "@/lib/triad/boost";
import { boostOf } from "@/lib/triad/schemas";

export const boostPsiAction = action({ input: boostOf(PSI) }, (caller, boost) =>
  boostDimension(caller, PSI, boost),
);
