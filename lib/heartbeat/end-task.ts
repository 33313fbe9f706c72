import type { Change } from "@/db/scope";
import { listTasks, saveTask } from "@/db/stores/heartbeat";
import type { RunRow } from "@/db/stores/runs";
import { TASK_LIMITS } from "@/engine/heartbeat/task";
import { notify } from "@/lib/notifications/notify";
import type { ResearchOrder } from "./start-task";

export const HEARTBEAT_PAGE = "/console/heartbeat";

type Order = Pick<ResearchOrder, "taskId"> & Partial<Pick<ResearchOrder, "topic" | "now">>;

/** Notes how a task's run ended. One that keeps failing is turned off, and the user is told. */
export async function endTask(
  change: Change,
  { status, result, error }: RunRow,
  { taskId, topic, now }: Order,
) {
  const task = (await listTasks(change)).find(({ id }) => id === taskId);
  if (!task || status === "cancelled") return;
  if (status === "done") {
    const searchedAt = topic && now ? { ...task.searchedAt, [topic]: now } : task.searchedAt;
    return saveTask(change, { ...task, searchedAt, failures: 0, lastResult: String(result) });
  }
  const failures = task.failures + 1;
  const givesUp = task.enabled && failures >= TASK_LIMITS.failures;
  saveTask(change, { ...task, failures, lastResult: error, enabled: task.enabled && !givesUp });
  if (!givesUp) return;
  const title = `“${task.name}” failed ${failures} times in a row, and is now off`;
  notify(change, { kind: "failed", title, body: error ?? undefined, href: HEARTBEAT_PAGE });
}
