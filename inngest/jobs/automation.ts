import { z } from "zod";
import { AUTOMATION_LIMITS, automationPath } from "@/engine/automation/automation";
import { goOnOrder, RESULT_ORDER, STEP_FAILED, stepOrder } from "@/engine/automation/orders";
import { planPrompt, readPlan } from "@/engine/automation/plan";
import { AppError, messageOf } from "@/engine/errors";
import { clipLine } from "@/engine/text/clip";
import {
  confirmedSteps,
  endAutomation,
  noteStepDone,
  proposeSteps,
  resumeAutomation,
} from "@/lib/automation/progress";
import { AUTOMATION_JOB } from "@/lib/automation/start-automation";
import { defineJob, type Reply, type Run, type Task, type TaskResult } from "@/lib/jobs/job";

type Place = Pick<Task, "conversationId" | "title" | "slot">;

const TITLE_CHARS = 80;
const failure = z.object({ reason: z.string() });

function faultOfPlan({ text, cutShort }: Reply): string | undefined {
  if (cutShort) return "The model's plan was cut short by its output limit. Split the spec.";
  try {
    return void readPlan(text);
  } catch (error) {
    return messageOf(error);
  }
}

function faultOfStep({ calls }: TaskResult): string | undefined {
  const gaveUp = calls.findLast(({ name }) => name === STEP_FAILED);
  return gaveUp && (failure.safeParse(gaveUp.input).data?.reason ?? "The agent could not do it.");
}

/** Gives what the agent said of it. A turn that ran out of rounds, or that the user steered, is followed by another. */
async function carryOut(run: Run, place: Place, order: string, { at, text }: { at: number; text: string }) {
  for (let turn = 1; ; turn++) {
    const isLast = turn === AUTOMATION_LIMITS.turnsAStep;
    const unfinished = `It was not finished in ${turn} turns. Resume to give it another.`;
    const result = await run.turn(
      { name: `step-${at + 1}-turn-${turn}`, title: `Step ${at + 1}: ${clipLine(text, TITLE_CHARS)}` },
      {
        ...{ ...place, text: turn === 1 ? order : goOnOrder(at), declares: [STEP_FAILED] },
        findFault: (ended) =>
          faultOfStep(ended) ?? (isLast && ended.outcome !== "done" ? unfinished : undefined),
      },
    );
    if (result.error) throw new AppError("conflict", `Step ${at + 1}: ${result.error}`);
    if (result.outcome === "done") return result.text;
  }
}

export const automationJob = defineJob(AUTOMATION_JOB, {
  label: "Automation",
  perUser: 4,
  asksUser: true,
  href: ({ id }) => automationPath(id),
  onEnd: endAutomation,
  onRetry: resumeAutomation,

  async run(run, { id, name, spec, slot }) {
    const plan = await run.ask(
      { name: "plan", title: "Turn the spec into steps" },
      { cause: "automation", slot, prompt: planPrompt(spec), findFault: faultOfPlan },
    );
    if (plan.error) throw new AppError("conflict", plan.error);
    await run.commit({ name: "propose", title: "Propose the steps" }, (change) =>
      proposeSteps(change, id, readPlan(plan.text)),
    );
    const steps = await run.waitFor({ name: "confirm", title: "Wait for you to confirm them" }, (change) =>
      confirmedSteps(change, id),
    );

    const place = { conversationId: id, title: name, slot };
    for (const [at, text] of steps.entries()) {
      const said = await carryOut(run, place, stepOrder(spec, steps, at), { at, text });
      const label = { name: `step-${at + 1}-done`, title: `Note that step ${at + 1} is done` };
      await run.commit(label, (change) => noteStepDone(change, id, at, said));
      if (steps.length === 1) return said;
    }
    const result = await run.turn(
      { name: "result", title: "Write the result" },
      { ...place, text: RESULT_ORDER },
    );
    if (result.error) throw new AppError("conflict", result.error);
    return result.text;
  },
});
