import type { Change } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import { openModels } from "@/lib/providers/open-model";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";

interface Asked {
  /** Gives what tells its asker of the result, once that has committed. */
  work(change: Change): Promise<() => void>;
  reject(error: unknown): void;
}

/** Changes that are asked for together, or while one is under way, run in order in one commit. One that throws fails them all. */
function sharingCommits(user: UserRuntime): UserRuntime["change"] {
  const waiting: Asked[] = [];
  let isBusy = false;

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const batch = waiting.splice(0);
      const commit = user.change(async (change) => {
        const answers = [];
        for (const { work } of batch) answers.push(await work(change));
        return answers;
      });
      const answers = await commit.catch((error) =>
        batch.map(
          ({ reject }) =>
            () =>
              reject(error),
        ),
      );
      for (const answer of answers) answer();
    }
    isBusy = false;
  }

  return (work) =>
    new Promise((resolve, reject) => {
      waiting.push({
        reject,
        async work(change) {
          const result = await work(change);
          return () => resolve(result);
        },
      });
      if (!isBusy) setImmediate(drain);
      isBusy = true;
    });
}

async function readModels(user: UserRuntime) {
  const [standing, { slots, redact }] = await Promise.all([
    readStanding(user),
    resolveSlots(user.runtime, user),
  ]);
  return { standing, redact, models: await openModels(user.runtime, slots) };
}

/** What the steps of one run share, as they would otherwise queue for the user's one lock and repeat the same reads. */
export function sideBySide(user: UserRuntime) {
  let reading: ReturnType<typeof readModels> | undefined;
  return {
    /** For a step's own books: its claim, its reservation and its cost. A job's code may throw, and so commits alone. */
    books: { ...user, change: sharingCommits(user) },
    readModels() {
      reading ??= readModels(user).finally(() => {
        reading = undefined;
      });
      return reading;
    },
  };
}
