import { conduct, type Outcome } from "@/engine/hub/conduct";
import type { HubEvent, HubRun } from "@/engine/hub/views";
import { hasEnded } from "@/engine/jobs/run";
import { eventStream } from "@/lib/http/event-stream";
import { awaitRun } from "@/lib/jobs/await-run";
import { followRun } from "@/lib/jobs/follow-run";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readHubRun, requireHubRun, type StoredHubRun, viewHubRun } from "./runs";
import { outcomeOf } from "./step-outcome";

/** The outcomes of calls, each of which can be waited for before it has come. */
function awaitedOutcomes() {
  const come = new Map<string, Outcome>();
  const waiting = new Map<string, (outcome: Outcome) => void>();
  return {
    get: (id: string) => come.get(id) ?? new Promise<Outcome>((resolve) => waiting.set(id, resolve)),
    set(id: string, outcome: Outcome) {
      come.set(id, outcome);
      waiting.get(id)?.(outcome);
    },
  };
}

async function relay(
  user: UserRuntime,
  stored: StoredHubRun,
  signal: AbortSignal,
  tell: (event: HubEvent) => void,
) {
  const run = await viewHubRun(user, stored);
  tell({ type: "run", run });
  if (hasEnded(run.status)) return tell({ type: "end", run });

  const told = new Set(run.results.map(({ id }) => id));
  const outcomes = awaitedOutcomes();
  // The pattern is played along with the job, so that a result is the same here as when it is read.
  void conduct(
    stored.input.plan,
    ({ id }) => outcomes.get(id),
    (result) => told.has(result.id) || tell({ type: "result", result }),
  );
  const written = new Map<string, string>();
  for await (const event of followRun(user, run.id, signal)) {
    if (event.type === "status") continue;
    const { name: id } = event;
    if (event.type === "ended") {
      outcomes.set(id, outcomeOf({ ...event, result: [event.result], written: written.get(id) ?? "" }));
    } else if (!told.has(id)) {
      written.set(id, event.type === "text" ? written.get(id) + event.delta : "");
      tell(event.type === "text" ? { type: "text", id, text: event.delta } : { type: "start", id });
    }
  }
  if (!signal.aborted) tell({ type: "end", run: await readHubRun(user, run.id) });
}

/** A run as server-sent events, from wherever it stands. A listener that leaves does not stop it. */
export async function streamHubRun(user: UserRuntime, id: string): Promise<Response> {
  const stored = await requireHubRun(user, id);
  return eventStream({ log: user.runtime.log }, ({ send, signal }) =>
    relay(user, stored, signal, (event) => send(JSON.stringify(event))),
  );
}

/** The run once it has ended, or as it stands when `signal` aborts. */
export async function awaitHubRun(user: UserRuntime, id: string, signal: AbortSignal): Promise<HubRun> {
  await awaitRun(user, id, signal);
  return readHubRun(user, id);
}
