import { setTimeout as sleep } from "node:timers/promises";
import { loadOf } from "./load";
import type { Runtime } from "./runtime";

const LOOK_MS = 50;

/** Reports "not ready", and lets each step that is under way end. Turns then go on elsewhere, with nothing made twice. */
export async function drain(runtime: Runtime): Promise<void> {
  const { leastMs, mostMs } = runtime.config.drain;
  runtime.requests.draining = true;
  await sleep(leastMs);
  runtime.turns.windDown(true);
  for (const deadline = Date.now() + mostMs; loadOf(runtime) > 0 && Date.now() < deadline; )
    await sleep(LOOK_MS);
}
