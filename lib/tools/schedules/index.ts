import type { BuiltInTool } from "../context";
import { changeScheduleTool } from "./change-schedule";
import { createScheduleTool, createWebhook, setReminder, watchPage } from "./create-tools";
import { getTime, listSchedulesTool, staySilent } from "./read-tools";

export const scheduleTools: readonly BuiltInTool[] = [
  setReminder,
  createScheduleTool,
  watchPage,
  createWebhook,
  listSchedulesTool,
  changeScheduleTool,
  getTime,
  staySilent,
];
