"use server";

import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { quoteReplay, startReplay, stopReplay } from "@/lib/replay/replays";
import { replayChoices, replayRequest } from "@/lib/replay/schemas";
import { answerParams } from "@/lib/why/schemas";

export const estimateReplayAction = action(
  { input: replayChoices.extend(answerParams.shape) },
  (caller, input) => quoteReplay(caller, input, input),
);

export const startReplayAction = action(
  { input: replayRequest.extend(answerParams.shape) },
  (caller, input) => startReplay(caller, input, input),
);

export const stopReplayAction = action({ input: idParams }, (caller, { id }) => stopReplay(caller, id));
