import type { Change } from "@/db/scope";
import { findStep, type StepEnding, type StepRow } from "@/db/stores/run-steps";
import { extendRunLease, findRun, type RunRow } from "@/db/stores/runs";
import { readStanding } from "@/db/stores/standing";
import { type AppError, isAppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import { explainOutage } from "@/lib/runtime/explain-outage";
import type { Job } from "./job";
import type { sideBySide } from "./side-by-side";
import { endRun, HALTED } from "./transitions";

/** One delivery of one run, as a runner has it in hand. */
export interface Execution extends ReturnType<typeof sideBySide> {
  user: UserRuntime;
  job: Job;
  run: RunRow;
  patienceSeconds: number;
}

/** How a step ended. Undefined: there is no more to do under this delivery, as the run waits, has ended or has passed on. */
export type Outcome = StepEnding | undefined;

const FAULT = "This failed because of a fault in a0p. The server's log has the details.";

/** As it will be read back, so that a job sees the same whether a step has just run or ran long ago. */
export const doneWith = (result: unknown): StepEnding => ({
  status: "done",
  result: result === undefined ? [] : [JSON.parse(JSON.stringify(result))],
});

export function failedWith({ runtime }: UserRuntime, error: unknown): StepEnding {
  if (!isAppError(error)) runtime.log("A step of a job failed", error);
  const { code, message }: Pick<AppError, "code" | "message"> = isAppError(error)
    ? error
    : (explainOutage(error) ?? { code: "internal", message: FAULT });
  return { status: "failed", error: message, errorCode: code };
}

export const isCurrent = (
  stored: RunRow | undefined,
  { delivery }: Pick<RunRow, "delivery">,
): stored is RunRow => stored?.status === "running" && stored.delivery === delivery;

/** The way into every step. `proceed` is called, in the same change, only if the run may go on and the step has not ended. */
export function enterStep<T>(
  { user, job, run, patienceSeconds }: Execution,
  name: string,
  proceed: (change: Change, begun: (StepRow & { lapsed: boolean }) | undefined) => T | Promise<T>,
): Promise<T | Outcome> {
  return user.change(async (change) => {
    const [stored, step, standing] = await Promise.all([
      findRun(change, run.id),
      findStep(change, run.id, name),
      job.harmless ? undefined : readStanding(change),
    ]);
    if (!isCurrent(stored, run)) return undefined;
    if (step && step.status !== "running") return step;
    // The server may have died between an emergency stop and its reaching this run.
    if (standing?.halt) return void (await endRun(change, job, stored, HALTED));
    extendRunLease(change, run.id, patienceSeconds);
    return proceed(change, step);
  });
}
