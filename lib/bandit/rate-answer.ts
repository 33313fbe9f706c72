import { z } from "zod";
import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { findEntry } from "@/db/stores/entries";
import { findLesson, updateLesson } from "@/db/stores/lessons";
import { setRating } from "@/db/stores/ratings";
import { decision } from "@/engine/audit/decision";
import { relearn } from "@/engine/bandit/learn";
import { AppError, notFound } from "@/engine/errors";
import { messageId } from "@/lib/chat/schemas";
import { changeEngine } from "@/lib/digest/change-engine";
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
  // The answer has ended, so by this change the bandit has given it the reward that the thumb corrects.
  await changeEngine(user, async (change, settings) => {
    const ref = { conversationId, answerId };
    const [stillThere, { bandit = [] }, earlier] = await Promise.all([
      findEntry(change, conversationId, answerId),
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
