import type { Change } from "@/db/scope";
import { beginStep, endStep, type StepEnding, type StepRow } from "@/db/stores/run-steps";
import { updateRun } from "@/db/stores/runs";
import { isAppError } from "@/engine/errors";
import { type Execution, enterStep, failedWith, type Outcome } from "./enter-step";
import type { StepLabel } from "./job";

const TRIES = 3;

/** The step has no result yet, so its run waits. A turn's step says which turn it waits for. */
export type NotYet = { status: "running" } & Partial<Pick<StepRow, "turnId" | "conversationId">>;
type Decide = (change: Change, begun: StepRow | undefined) => Promise<StepEnding | NotYet>;

/** A step that is one change, and so needs no lease. If it throws, nothing of it is stored but the failure. */
export async function changeStep(execution: Execution, label: StepLabel, decide: Decide): Promise<Outcome> {
  const runId = execution.run.id;
  const commit = (work: Decide) =>
    enterStep(execution, label.name, async (change, begun) => {
      const lease = { runId, name: label.name, fence: (begun?.fence ?? 0) + 1 };
      const decided = await work(change, begun);
      const { turnId, conversationId }: Partial<StepRow> = decided;
      beginStep(change, { ...lease, title: label.title, turnId, conversationId });
      if (decided.status === "running") return void updateRun(change, runId, { status: "waiting" });
      endStep(change, lease, decided);
      return decided;
    });

  for (let tries = 1; ; tries++) {
    try {
      return await commit(decide);
    } catch (error) {
      if (isAppError(error) || tries === TRIES) return commit(async () => failedWith(execution.user, error));
    }
  }
}
