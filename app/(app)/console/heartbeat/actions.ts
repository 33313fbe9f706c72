"use server";

import { dismissDiscovery, openDiscovery } from "@/lib/discoveries/discoveries";
import { addTask, changeTask, deleteTask, runTaskNow } from "@/lib/heartbeat/heartbeat";
import { newTask, taskPatch } from "@/lib/heartbeat/schemas";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

export const addTaskAction = action({ input: newTask }, addTask);
export const changeTaskAction = action(
  { input: taskPatch.extend(idParams.shape) },
  (caller, { id, ...patch }) => changeTask(caller, id, patch),
);
export const deleteTaskAction = action({ input: idParams }, (caller, { id }) => deleteTask(caller, id));
export const runTaskAction = action({ input: idParams }, (caller, { id }) => runTaskNow(caller, id));
export const openDiscoveryAction = action({ input: idParams }, (caller, { id }) => openDiscovery(caller, id));
export const dismissDiscoveryAction = action({ input: idParams }, (caller, { id }) =>
  dismissDiscovery(caller, id),
);
