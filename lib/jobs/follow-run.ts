import { listSteps, type StepRow } from "@/db/stores/run-steps";
import type { RunRow } from "@/db/stores/runs";
import { hasEnded } from "@/engine/jobs/run";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireRun } from "./runs";

const POLL_MS = 200;

export type RunEvent =
  /** It comes again if the step begins afresh, and what it had written is then void. */
  | { type: "begun"; name: string; title: string }
  | { type: "text"; name: string; delta: string }
  /** `result` is the whole of it, whatever text came before. */
  | { type: "ended"; name: string; status: "done" | "failed"; result: unknown; error: string | null }
  /** First, and at each change. One of an end is the last event. */
  | ({ type: "status" } & Pick<RunRow, "status" | "result" | "error">);

/** A run from its start, and then live, whichever instances run it. Ending the listener leaves the run alone. */
export async function* followRun(
  user: UserRuntime,
  id: string,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  const { jobs } = user.runtime;
  const told = new Map<string, { fence: number; chars: number; ended: boolean }>();
  let [isStale, hasNews] = [true, false];
  let wake = () => {};
  const hear = (stale: boolean) => {
    isStale ||= stale;
    hasNews = true;
    wake();
  };
  const stopListening = jobs.listen(id, (news) => hear(news === "stored"));
  const polling = setInterval(() => hear(true), POLL_MS);

  function* newsOf({ name, title, fence, status, result, error, written }: StepRow): Generator<RunEvent> {
    let known = told.get(name);
    if (!known || (known.fence !== fence && (known.chars > 0 || known.ended))) {
      known = { fence, chars: 0, ended: false };
      told.set(name, known);
      yield { type: "begun", name, title };
    }
    known.fence = fence;
    if (known.ended) return;
    const here = jobs.held(id).find(({ lease }) => lease.name === name && lease.fence === fence);
    const text = status === "running" ? (here?.written ?? written) : written;
    const delta = text.slice(known.chars);
    known.chars += delta.length;
    if (delta) yield { type: "text", name, delta };
    if (status === "running") return;
    known.ended = true;
    yield { type: "ended", name, status, result: result?.[0], error };
  }

  try {
    let steps: StepRow[] = [];
    let run: RunRow | undefined;
    while (!signal.aborted) {
      const before = run?.status;
      hasNews = false;
      if (isStale || !run) {
        isStale = false;
        // The run first, so that the steps of one that has ended are all there.
        run = await requireRun(user, id);
        steps = await listSteps(user, id);
      }
      const { status, result, error } = run;
      if (status !== before && !hasEnded(status)) yield { type: "status", status, result, error };
      for (const step of steps) yield* newsOf(step);
      if (hasEnded(status)) return yield { type: "status", status, result, error };
      if (!hasNews)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  } finally {
    clearInterval(polling);
    stopListening();
  }
}
