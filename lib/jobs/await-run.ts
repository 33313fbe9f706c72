import { hasEnded } from "@/engine/jobs/run";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireRun } from "./runs";

const POLL_MS = 200;

/** Waits until a run has ended, on whichever instance, or `signal` aborts. It reads none of the steps. */
export async function awaitRun(user: UserRuntime, id: string, signal: AbortSignal): Promise<void> {
  const { jobs } = user.runtime;
  let wake = () => {};
  // While a step is at work here the run has not ended by itself, and a look would only slow that step down.
  const stopListening = jobs.listen(id, (news) => news === "stored" && jobs.held(id).length === 0 && wake());
  const polling = setInterval(() => wake(), POLL_MS);
  try {
    while (!signal.aborted) {
      const news = new Promise<void>((resolve) => {
        wake = resolve;
      });
      if (hasEnded((await requireRun(user, id)).status)) return;
      await news;
    }
  } finally {
    clearInterval(polling);
    stopListening();
  }
}
