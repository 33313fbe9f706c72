import type { Facts } from "./facts";

const ENDINGS: Record<string, string> = { done: "finished", failed: "failed", cancelled: "was cancelled" };

export const RUN_WORDS = {
  "run.started": ({ job }: Facts) => `A background run was queued (${job})`,
  "run.ended": ({ job, status }: Facts) => `A background run ${ENDINGS[String(status)]} (${job})`,
  "run.cancelled": ({ job }: Facts) => `You cancelled a run (${job})`,
  "run.retried": ({ job }: Facts) => `You retried a run (${job})`,
  "automation.confirmed": "You confirmed the steps of an automation",
  "automation.deleted": "You deleted an automation",
  "run.released": ({ job }: Facts) => `You let a run go on that was held (${job})`,
};
