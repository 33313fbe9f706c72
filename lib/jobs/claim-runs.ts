import type { Change } from "@/db/scope";
import { readEngineState } from "@/db/stores/engine-state";
import { LEASE_SECONDS } from "@/db/stores/run-steps";
import { listOpenRuns, type OpenRun, updateRun } from "@/db/stores/runs";
import { readStanding } from "@/db/stores/standing";
import { runPath, type Starter } from "@/engine/jobs/run";
import { ASKING_RISK, riskAt } from "@/engine/subcore/risk";
import { notify } from "@/lib/notifications/notify";
import type { Delivery, Jobs } from "./host";
import { askingKey, endRun, HALTED, withdrawQuestion } from "./transitions";

const UNATTENDED: readonly Starter[] = ["schedule", "webhook", "heartbeat"];
const LOOK_AGAIN_SECONDS = 15;
const AFTER_A_BREAK =
  "There has been a sudden burst of spending, errors or refusals. This run waits until you let it go on, " +
  "or until half an hour has passed without another.";

const isNew = ({ status, delivery }: OpenRun) => status === "queued" && delivery === 1;

function hold(change: Change, run: OpenRun): void {
  updateRun(change, run.id, { heldBecause: AFTER_A_BREAK }, LOOK_AGAIN_SECONDS);
  if (run.heldBecause || run.routine) return;
  const href = runPath(run.id);
  notify(change, {
    kind: "approval",
    title: `Go on with “${run.title}”?`,
    body: AFTER_A_BREAK,
    href,
    key: askingKey(run.id),
  });
}

/** Marks as running each of the user's runs that may be handed to the runner now. */
export async function claimRuns(change: Change, jobs: Jobs): Promise<Delivery[]> {
  const [open, { halt, settings }, { rhythmBreak }] = await Promise.all([
    listOpenRuns(change),
    readStanding(change),
    readEngineState(change, ["rhythmBreak"]),
  ]);
  const mustAsk = settings.subcore && riskAt(rhythmBreak, Date.now()) >= ASKING_RISK;
  const deliveries: Delivery[] = [];
  for (const run of open.filter(({ due }) => due)) {
    const job = jobs.get(run.job);
    const atWork = open.filter(
      (other) => other !== run && other.job === run.job && other.status === "running",
    );
    // A newer release may have queued it, and will take it.
    if (!job) continue;
    if (halt && !job.harmless) await endRun(change, job, run, HALTED);
    else if (atWork.length >= job.perUser) continue;
    else if (mustAsk && isNew(run) && UNATTENDED.includes(run.startedBy) && !job.harmless) hold(change, run);
    else {
      if (run.heldBecause) withdrawQuestion(change, run.id);
      const delivery = run.status === "queued" ? run.delivery : run.delivery + 1;
      updateRun(change, run.id, { status: "running", delivery, heldBecause: null }, LEASE_SECONDS);
      run.status = "running";
      deliveries.push({ id: run.id, userId: run.userId, job: run.job, delivery });
    }
  }
  return deliveries;
}
