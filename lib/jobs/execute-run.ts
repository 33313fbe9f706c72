import { listSteps, type StepEnding } from "@/db/stores/run-steps";
import { findRun } from "@/db/stores/runs";
import { AppError } from "@/engine/errors";
import { runtimeFor } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { askWork } from "./ask-step";
import { changeStep } from "./change-step";
import { doneWith, type Execution, failedWith, isCurrent, type Outcome } from "./enter-step";
import type { Delivery } from "./host";
import type { Run, StepLabel } from "./job";
import { sideBySide } from "./side-by-side";
import { type Ending, endRun } from "./transitions";
import { turnStep } from "./turn-step";
import { workStep } from "./work-step";

/**
 * A runner's way to run one step. `perform` says whether the run goes on. A runner that remembers steps may answer
 * with what `perform` said in an earlier call of the function.
 */
export type Carry = (name: string, perform: () => Promise<boolean>) => Promise<boolean>;

const NEXT_RUN_AFTER_MS = 20;

type Durable = <T>(label: StepLabel, perform: () => Promise<Outcome>) => Promise<T>;

function runOf(execution: Execution, durable: Durable): Run {
  const { user, run } = execution;
  return {
    id: run.id,
    user,
    createdAt: run.createdAt.getTime(),
    step: (label, work) =>
      durable(label, () => workStep(execution, label, async (step) => doneWith(await work(step)))),
    ask: (label, question) => durable(label, () => workStep(execution, label, askWork(execution, question))),
    turn: (label, task) => durable(label, () => turnStep(execution, label, task)),
    commit: (label, work) =>
      durable(label, () => changeStep(execution, label, async (change) => doneWith(await work(change)))),
    waitFor: (label, check) =>
      durable(label, () =>
        changeStep(execution, label, async (change) => {
          const value = await check(change);
          return value === undefined ? { status: "running" } : doneWith(value);
        }),
      ),
  };
}

async function end({ user, job, run }: Execution, ending: Ending): Promise<void> {
  await user.change(async (change) => {
    const stored = await findRun(change, run.id);
    if (isCurrent(stored, run)) await endRun(change, job, stored, ending);
  });
  for (const { controller } of user.runtime.jobs.held(run.id)) controller.abort();
}

/**
 * Runs a job's code from the top until it ends or has to wait. It rejects only for a fault of the database, or because
 * this process is stopping; the run is then taken up again.
 */
export async function executeRun(runtime: Runtime, handed: Delivery, carry: Carry): Promise<void> {
  const { jobs: host } = runtime;
  const user = runtimeFor(runtime, handed.userId);
  const [run, steps, jobs, { patienceSeconds }] = await Promise.all([
    findRun(user, handed.id),
    listSteps(user, handed.id),
    host.definitions(),
    host.runner(),
  ]);
  const job = run && jobs.get(run.job);
  if (!job || !isCurrent(run, handed)) return;
  const execution = { user, job, run, patienceSeconds, ...sideBySide(user) };
  const finished = steps.filter(({ status }) => status !== "running");
  const endings = new Map<string, StepEnding>(finished.map((step) => [step.name, step]));
  // The runner has never heard of these under this delivery, and need not.
  const fromEarlier = new Set(
    finished.filter(({ delivery }) => delivery < run.delivery).map(({ name }) => name),
  );
  const named = new Set<string>();

  const ending = await new Promise<Ending | undefined>((resolve, reject) => {
    const durable: Durable = async <T>({ name }: StepLabel, perform: () => Promise<Outcome>) => {
      if (named.has(name)) throw new Error(`The job ${job.name} has two steps named ${name}.`);
      named.add(name);
      const performOnce = async () => {
        const outcome = endings.get(name) ?? (await perform());
        if (outcome) endings.set(name, outcome);
        host.tell(run.id, "stored");
        return outcome !== undefined;
      };
      const goesOn = fromEarlier.has(name) || (await carry(name, performOnce).catch(reject));
      const stored = goesOn && endings.get(name);
      // The job's code is left where it stands, so that no `catch` or `finally` of its own can go on with it.
      if (!stored) return new Promise<never>(() => resolve(undefined));
      if (stored.status === "failed") throw new AppError(stored.errorCode ?? "internal", stored.error ?? "");
      return stored.result?.[0] as T;
    };
    const work = async () => job.run(runOf(execution, durable), job.input.parse(run.input));
    work().then(
      (result) => resolve({ status: "done", result }),
      (error) => resolve({ status: "failed", error: failedWith(user, error).error ?? undefined }),
    );
  });
  if (ending) await end(execution, ending);
  host.tell(run.id, "stored");
  // Whoever waits for this run reads it first.
  setTimeout(() => host.wake(user.userId), NEXT_RUN_AFTER_MS);
}
