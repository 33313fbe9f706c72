import { z } from "zod";
import { addTask } from "@/lib/heartbeat/heartbeat";
import { newTask } from "@/lib/heartbeat/schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Add a task that researches topics of your own on the web",
    body: newTask,
    example: { name: "Heat pumps", topics: ["heat pump subsidy"] },
    reply: z.object({ id: z.string() }),
  },
  (caller, { body }) => addTask(caller, body),
);
