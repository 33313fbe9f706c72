"use server";

import { revalidatePath } from "next/cache";
import { whyPage } from "@/components/why/addresses";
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
  async (caller, input) => {
    const replay = await startReplay(caller, input, input);
    // Going back would otherwise show the list of replays as it was.
    revalidatePath(whyPage(replay));
    return replay;
  },
);

export const stopReplayAction = action({ input: idParams }, (caller, { id }) => stopReplay(caller, id));
