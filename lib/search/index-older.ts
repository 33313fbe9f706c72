import { databaseOutage } from "@/db/outage";
import { asEnded, listEndedAnswers, listUnindexed, markIndexed } from "@/db/stores/ended-answers";
import { memorableOf } from "@/engine/memory/memorable";
import type { Runtime } from "@/lib/runtime/runtime";
import { messagesOf } from "./digest-search";
import { indexMessages } from "./index-messages";

const CONVERSATIONS_A_ROUND = 200;
/** A page holds the user's lock, for which a new message would wait. */
const ANSWERS_A_PAGE = 25;

async function indexConversation(runtime: Runtime, userId: string, conversationId: string): Promise<void> {
  for (let [offset, more] = [0, true]; more && !runtime.turns.isClosing(); offset += ANSWERS_A_PAGE) {
    more = await runtime.database.change(userId, async (change) => {
      const answers = await listEndedAnswers(change, conversationId, offset, ANSWERS_A_PAGE);
      const messages = answers.flatMap(({ id, createdAt, ...row }) =>
        messagesOf({
          id,
          conversationId,
          endedAt: createdAt.getTime(),
          memorable: memorableOf(asEnded(row)),
        }),
      );
      await indexMessages(change, messages);
      if (answers.length < ANSWERS_A_PAGE) markIndexed(change, conversationId);
      return answers.length === ANSWERS_A_PAGE;
    });
  }
}

/** Adds the conversations that were stored before there was an index. One that is interrupted starts again, harmlessly. */
export async function indexOlder(runtime: Runtime, passedOver: Set<string>): Promise<void> {
  for (const { id, userId } of await listUnindexed(
    runtime.database.db,
    CONVERSATIONS_A_ROUND + passedOver.size,
  )) {
    if (passedOver.has(id)) continue;
    await indexConversation(runtime, userId, id).catch((error) => {
      if (databaseOutage(error)) throw error;
      passedOver.add(id);
      runtime.log("An older conversation could not be indexed, and is left until the next start", error);
    });
  }
}
