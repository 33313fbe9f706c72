"use server";

import { OMEGA } from "@/engine/omega/omega";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { boostDimension } from "@/lib/triad/boost";
import { completeGoal, removeGoal, setGoal } from "@/lib/triad/goals";
import { boostOf, newGoal } from "@/lib/triad/schemas";

export const boostOmegaAction = action({ input: boostOf(OMEGA) }, (caller, boost) =>
  boostDimension(caller, OMEGA, boost),
);

export const setGoalAction = action({ input: newGoal }, (caller, goal) => setGoal(caller, goal));

export const completeGoalAction = action({ input: idParams }, (caller, { id }) => completeGoal(caller, id));

export const removeGoalAction = action({ input: idParams }, (caller, { id }) => removeGoal(caller, id));
