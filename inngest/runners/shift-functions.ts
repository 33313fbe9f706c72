import type { Inngest } from "inngest";
import { hourlyChoresOf } from "@/lib/runtime/chores";
import type { Runtime } from "@/lib/runtime/runtime";

export const WORK_LEFT = "a0p/work.left";

/** What stands in for a server's clock on a serverless host. */
export const shiftFunctions = (runtime: Runtime, client: Inngest) => [
  client.createFunction(
    {
      id: "shift",
      name: "Go on with turns, and do what is due",
      triggers: [{ event: WORK_LEFT }, { cron: `*/${runtime.config.tickMinutes} * * * *` }],
    },
    // Inngest's call is a request like any other, and has begun a shift by now.
    () => null,
  ),
  client.createFunction(
    { id: "housekeeping", name: "Delete what has expired", triggers: [{ cron: "7 * * * *" }], retries: 0 },
    async ({ step }) => {
      const never = new AbortController().signal;
      // A step has a function's time to itself, so one that runs out of it holds up no other.
      await Promise.allSettled(
        Object.entries(hourlyChoresOf(runtime)).map(([what, chore]) =>
          step.run(what, () => chore(never).catch((error) => runtime.log(`${what} failed`, error))),
        ),
      );
    },
  ),
];
