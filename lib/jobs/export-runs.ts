import { listSteps } from "@/db/stores/run-steps";
import { listRunRows } from "@/db/stores/runs";
import type { UserRuntime } from "@/lib/runtime/caller";

const RUNS_AT_ONCE = 200;

/** With what each was given, and what each of its steps gave. Routine work that went well is left out. */
export async function exportRuns(user: UserRuntime) {
  const runs = [];
  for (let before: string | undefined; ; before = runs.at(-1)?.id) {
    const page = await listRunRows(user, { before, limit: RUNS_AT_ONCE });
    if (page.length === 0) return runs;
    for (const { id, job, title, input, startedBy, status, result, error, costMicros, createdAt } of page) {
      const steps = (await listSteps(user, id)).map((step) => ({
        title: step.title,
        result: step.result?.[0],
        error: step.error,
      }));
      const outcome = { status, result, error, costMicros, steps };
      runs.push({ id, job, title, input, startedBy, createdAt: createdAt.toISOString(), ...outcome });
    }
  }
}
