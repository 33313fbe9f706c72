import { admit } from "@/engine/budget/admit";
import type { Budget } from "@/engine/budget/budget";
import { overBudget } from "@/engine/budget/explain-limit";
import { quoteCall } from "@/engine/budget/quote";
import type { Model } from "@/engine/model/model";
import { haltError, type Standing } from "@/engine/model/standing";
import { type Routing, routeCall } from "@/engine/router/route-call";
import { systemClock } from "@/lib/runtime/system-clock";

/** Throws if the budget does not cover even the smallest call to this model. */
export function refuseIfUnaffordable(budget: Budget, model: Model): void {
  const admitted = admit(budget, quoteCall(model, { prompt: [], maxOutputTokens: 1 }));
  if ("limit" in admitted && !admitted.passing) throw overBudget(admitted, systemClock.today());
}

/** Turns a message away before anything is stored, if not even the smallest call could answer it. */
export function refuseIfSpent(standing: Standing & Routing): void {
  if (standing.halt) throw haltError(standing.halt);
  const [model] = routeCall("chat", standing).chain;
  refuseIfUnaffordable(standing.budget, model);
}
