"use server";

import { deleteAutomation, runAutomation } from "@/lib/automation/automations";
import { goAhead, newAutomation } from "@/lib/automation/schemas";
import { startAutomation } from "@/lib/automation/start-automation";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

export const startAutomationAction = action({ input: newAutomation }, startAutomation);
export const runAutomationAction = action(
  { input: goAhead.extend(idParams.shape) },
  (caller, { id, ...given }) => runAutomation(caller, id, given),
);
export const deleteAutomationAction = action({ input: idParams }, (caller, { id }) =>
  deleteAutomation(caller, id),
);
