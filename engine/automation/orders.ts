import { fenced } from "@/engine/text/fenced";

export const STEP_FAILED = "step_failed";

const HOW = "Do only this step. Then say briefly what came of it, or report that it cannot be done.";

/** The first also gives the spec and the plan, which the later ones find earlier in the conversation. */
export function stepOrder(spec: string, steps: readonly string[], at: number): string {
  const plan = steps.map((step, place) => `${place + 1}. ${step}`).join("\n");
  const opening = ["Carry out this spec:", fenced(spec, "markdown"), "I have confirmed these steps:", plan];
  return [...(at === 0 ? opening : []), `Step ${at + 1} of ${steps.length}: ${steps[at]}`, HOW].join("\n\n");
}

export const goOnOrder = (at: number) => `Go on with step ${at + 1}, from where it stands. ${HOW}`;

export const RESULT_ORDER =
  "All steps are done. Give the result that the spec asks for, and say what was made or changed, and where.";
