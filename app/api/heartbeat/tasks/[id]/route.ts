import { changeTask, deleteTask } from "@/lib/heartbeat/heartbeat";
import { taskPatch } from "@/lib/heartbeat/schemas";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const PATCH = route(
  {
    summary: "Change a task, or turn it on or off",
    description: "A built-in task's id is its type, such as `github_search`.",
    params: idParams,
    body: taskPatch,
    example: { enabled: true, topics: ["autonomous agent framework"] },
    reply: done,
  },
  (caller, { params, body }) => changeTask(caller, params.id, body),
);

export const DELETE = route(
  { summary: "Delete a task of your own", params: idParams, reply: done },
  (caller, { params }) => deleteTask(caller, params.id),
);
