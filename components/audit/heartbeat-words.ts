import { TASK_TYPES, type TaskType } from "@/engine/heartbeat/task";
import { counted } from "@/engine/text/counted";
import type { Facts } from "./facts";

const nameOf = (type: unknown) => TASK_TYPES[type as TaskType]?.name;

export const HEARTBEAT_WORDS = {
  "heartbeat_task.saved": ({ type, enabled }: Facts) =>
    `You saved a heartbeat task (${nameOf(type)}), which is ${enabled ? "on" : "off"}`,
  "heartbeat_task.deleted": "You deleted a heartbeat task",
  "research.searched": ({ type }: Facts) => `The heartbeat searched outside (${nameOf(type)})`,
  "discovery.drafted": ({ drafts }: Facts) => `The heartbeat wrote ${counted(Number(drafts), "draft")}`,
  "discovery.opened": "You opened a draft as a conversation",
  "discovery.dismissed": "You dismissed a draft",
};
