import { admit } from "@/engine/budget/admit";
import { overBudget } from "@/engine/budget/explain-limit";
import { quoteCall } from "@/engine/budget/quote";
import { haltError, type Standing } from "@/engine/model/standing";
import { type Routing, routeCall } from "@/engine/router/route-call";
import { systemClock } from "@/lib/runtime/system-clock";

/** Turns a message away before anything is stored, if not even the smallest call could answer it. */
export function refuseIfSpent(standing: Standing & Routing): void {
  if (standing.halt) throw haltError(standing.halt);
  const [model] = routeCall("chat", standing).chain;
  const admitted = admit(standing.budget, quoteCall(model, { prompt: [], maxOutputTokens: 1 }));
  if ("limit" in admitted && !admitted.passing) throw overBudget(admitted, systemClock.today());
}
