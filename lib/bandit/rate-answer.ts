import { z } from "zod";
import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { findEntry } from "@/db/stores/entries";
import { findLesson, updateLesson } from "@/db/stores/lessons";
import { setRating } from "@/db/stores/ratings";
import { readStanding } from "@/db/stores/standing";
import { decision } from "@/engine/audit/decision";
import { relearn } from "@/engine/bandit/learn";
import { AppError, notFound } from "@/engine/errors";
import { messageId } from "@/lib/chat/schemas";
import { catchUp } from "@/lib/digest/digest";
import { writeLogs } from "@/lib/logs/write-logs";
import type { UserRuntime } from "@/lib/runtime/caller";
import { describePulls } from "./describe-pulls";

export const ratingInput = z.object({
  messageId,
  rating: z
    .enum(["up", "down"], { error: 'must be "up", "down" or null' })
    .nullable()
    .describe("Null takes it back"),
});

export async function rateAnswer(
  user: UserRuntime,
  conversationId: string,
  { messageId: answerId, rating }: z.infer<typeof ratingInput>,
): Promise<void> {
  const answer = await findEntry(user, conversationId, answerId);
  if (answer?.role !== "assistant") throw notFound("answer");
  if (!answer.outcome) throw new AppError("conflict", "That answer is not finished yet.");
  // The answer has ended, so after this the bandit has given it the reward that the thumb corrects.
  await catchUp(user);
  await user.change(async (change) => {
    const ref = { conversationId, answerId };
    const [stillThere, { settings }, { bandit = [] }, earlier] = await Promise.all([
      findEntry(change, conversationId, answerId),
      readStanding(change),
      readEngineState(change, ["bandit"]),
      findLesson(change, ref),
    ]);
    if (!stillThere) throw notFound("answer");
    setRating(change, conversationId, answerId, rating);
    change.audit(decision("answer.rated", { conversationId, refs: [answerId], facts: { rating } }));
    if (!earlier || !settings.bandit) return;

    const { arms, lesson } = relearn(bandit, earlier, { rating }, settings.banditDecay);
    saveEngineState(change, "bandit", arms);
    updateLesson(change, ref, lesson);
    const summary = `${rating ? `Thumbs ${rating}` : "A thumb was taken back"}: ${describePulls(lesson.pulls)}`;
    writeLogs(change, settings, [
      { subsystem: "bandit", event: "revise", summary, conversationId, data: { answerId, ...lesson } },
    ]);
  });
}
