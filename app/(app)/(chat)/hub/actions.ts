"use server";

import { z } from "zod";
import { conversationId } from "@/lib/chat/schemas";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { continueFrom } from "@/lib/hub/continue-from";
import { deleteLineUp, listLineUps, saveLineUp } from "@/lib/hub/line-ups";
import { estimateHubRun } from "@/lib/hub/plan-run";
import { deleteHubRun, listHubRuns, stopHubRun } from "@/lib/hub/runs";
import { chosenResult, hubQuestion, hubRequest, newLineUp } from "@/lib/hub/schemas";
import { startHubRun } from "@/lib/hub/start-hub-run";

export const readHubShelfAction = action(
  { input: z.object({ conversationId: conversationId.optional() }) },
  async (caller, { conversationId }) => ({
    lineUps: await listLineUps(caller),
    runs: conversationId ? await listHubRuns(caller, { conversationId }) : [],
  }),
);

export const estimateHubAction = action({ input: hubQuestion }, estimateHubRun);

export const startHubAction = action({ input: hubRequest }, async (caller, request) => ({
  id: await startHubRun(caller, request),
}));

export const stopHubAction = action({ input: idParams }, (caller, { id }) => stopHubRun(caller, id));

export const deleteHubRunAction = action({ input: idParams }, (caller, { id }) => deleteHubRun(caller, id));

export const continueHubAction = action(
  { input: chosenResult.extend(idParams.shape) },
  (caller, { id, resultId }) => continueFrom(caller, id, resultId),
);

export const saveLineUpAction = action({ input: newLineUp }, saveLineUp);

export const deleteLineUpAction = action({ input: idParams }, (caller, { id }) => deleteLineUp(caller, id));
