import { setTimeout as sleep } from "node:timers/promises";
import type { Change } from "@/db/scope";
import {
  beginStep,
  endStep,
  findStep,
  noteProgress,
  releaseStep,
  type StepEnding,
  type StepLease,
  saveWritten,
} from "@/db/stores/run-steps";
import { extendRunLease } from "@/db/stores/runs";
import type { Charge } from "@/engine/budget/ledger";
import { cleanText } from "@/engine/text/clean-text";
import { type Pay, payWith } from "@/engine/turn/charges";
import { openBooks } from "@/lib/budget/books-apart";
import { type Execution, enterStep, failedWith, type Outcome } from "./enter-step";
import type { HeldStep } from "./host";
import type { Step, StepLabel } from "./job";
import { tryRepeatedly } from "./try-repeatedly";

const MOST_TAKEOVERS = 5;
const LOOK_AGAIN_MS = 250;
const SAVE_AFTER_MS = 250;
const GAVE_UP: StepEnding = {
  status: "failed",
  error: "The server stopped again and again at this step, so it was given up.",
  errorCode: "internal",
};

const STOPPING = "This process is stopping, and leaves the step to another.";

/** `keep` ends the step in a change of the work's own. Otherwise the ending that it returns is stored. */
export type Work = (step: Step, keep: (change: Change, ending: StepEnding) => void) => Promise<StepEnding>;

/** Waits while another process holds the step, to end with what that one stores. */
async function claim(execution: Execution, label: StepLabel): Promise<StepLease | Outcome> {
  const { jobs } = execution.user.runtime;
  // An outage lets every lease lapse, though its holder is still at work.
  const isHeldHere = ({ runId, name, fence }: StepLease) =>
    jobs.held(runId).some(({ lease }) => lease.name === name && lease.fence === fence);
  for (;;) {
    if (jobs.isClosing()) throw new Error(STOPPING);
    const claimed = await enterStep({ ...execution, user: execution.books }, label.name, (change, begun) => {
      if (begun && (!begun.lapsed || isHeldHere(begun))) return "held" as const;
      const lease = { runId: execution.run.id, name: label.name, fence: (begun?.fence ?? 0) + 1 };
      const takeovers = begun ? begun.takeovers + 1 : 0;
      beginStep(change, { ...lease, title: label.title, takeovers });
      if (takeovers <= MOST_TAKEOVERS) return lease;
      endStep(change, lease, GAVE_UP);
      return GAVE_UP;
    });
    if (claimed !== "held") return claimed;
    await sleep(LOOK_AGAIN_MS);
  }
}

function openStep({ user, run }: Execution, held: HeldStep) {
  const { runtime } = user;
  const { lease, controller } = held;
  const { signal } = controller;
  let saving: NodeJS.Timeout | undefined;
  let paidMicros: number | undefined;

  const pay: Pay = async (fee, buy, wasBilled) => {
    const books = openBooks(user, { turnId: run.id, runId: run.id });
    const settle = (charge: Charge) => {
      paidMicros = (paidMicros ?? 0) + (charge.metered.costMicros ?? 0);
      books.ledger.settle(charge);
    };
    try {
      return await payWith({ ledger: { ...books.ledger, settle }, clock: runtime.clock }, signal)(
        fee,
        buy,
        wasBilled,
      );
    } finally {
      const settleAll = books.takeUnsettled();
      if (settleAll) await tryRepeatedly(runtime, signal, () => user.change(settleAll)).finally(books.close);
    }
  };

  const step: Step = {
    signal,
    pay,
    change: (work) =>
      user.change(async (change) => {
        const stored = await findStep(change, run.id, lease.name);
        if (stored?.status !== "running" || stored.fence !== lease.fence) controller.abort();
        signal.throwIfAborted();
        noteProgress(change, lease);
        return work(change);
      }),
    write(text) {
      held.written += text;
      runtime.jobs.tell(run.id, "written");
      saving ??= setTimeout(() => {
        saving = undefined;
        // Only for show: the step's result has it all.
        saveWritten(runtime.database.db, lease, cleanText(held.written)).catch(() => {});
      }, SAVE_AFTER_MS);
    },
  };
  return { step, paidMicros: () => paidMicros, close: () => clearTimeout(saving) };
}

/** Runs a step under a lease, which lets one process at a time work on it whatever its runner delivers. */
export async function workStep(execution: Execution, label: StepLabel, work: Work): Promise<Outcome> {
  const lease = await claim(execution, label);
  if (!lease || "status" in lease) return lease;
  const { user, run, patienceSeconds } = execution;
  const { jobs, database } = user.runtime;
  const held = { lease, delivery: run.delivery, controller: new AbortController(), written: "" };

  return jobs.hold(held, async () => {
    jobs.tell(run.id, "stored");
    const { step, paidMicros, close } = openStep(execution, held);
    let kept: StepEnding | undefined;
    const keep = (change: Change, ending: StepEnding) => {
      endStep(change, lease, { costMicros: paidMicros(), ...ending });
      extendRunLease(change, run.id, patienceSeconds);
      kept = ending;
    };
    const { signal } = step;
    const ending = signal.aborted
      ? undefined
      : await tryRepeatedly(user.runtime, signal, () => user.runtime.storage.saving(() => work(step, keep)))
          .catch((error) => (signal.aborted ? undefined : failedWith(user, error)))
          .finally(close);
    if (ending && ending !== kept)
      await tryRepeatedly(user.runtime, signal, () => user.change((change) => keep(change, ending)));
    if (ending || !jobs.isClosing()) return ending;
    await releaseStep(database.db, lease);
    throw new Error(STOPPING);
  });
}
