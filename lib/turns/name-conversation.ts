import { findOwnConversation, suggestTitle } from "@/db/stores/conversations";
import { clipLine } from "@/engine/text/clip";
import { withoutThinking } from "@/engine/text/without-thinking";
import { routeOf } from "@/engine/turn/draft-round";
import { textOf } from "@/engine/turn/entry";
import type { Turn } from "@/engine/turn/turn";
import { askModel } from "@/lib/providers/ask-model";
import type { UserRuntime } from "@/lib/runtime/caller";

export const TITLE_CHARS = 60;
const EXCERPT_CHARS = 1000;
const INSTRUCTIONS =
  "Write a title of at most six words for a conversation that starts with the next message, in its language. " +
  "Do not answer the message. Reply with the title alone.";

function titleIn(reply: string): string | undefined {
  const line = withoutThinking(reply).split("\n")[0] ?? "";
  const short = clipLine(line, TITLE_CHARS * 2);
  return clipLine(short.replace(/^(?:title:|[\s#*"'“`])+|[\s*"'”`.]+$/gi, ""), TITLE_CHARS) || undefined;
}

/** Names a conversation after its first good answer. Only the user's words go in, so no web page can name it. */
export async function nameConversation<Context>(user: UserRuntime, turn: Turn<Context>): Promise<void> {
  const { conversationId, history, settings, signal } = turn;
  const answeredBefore = history.some((entry) => entry.role === "assistant" && entry.outcome === "done");
  if (answeredBefore) return;
  const text = clipLine(
    textOf(history.flatMap((entry) => (entry.role === "user" ? entry.parts : []))),
    EXCERPT_CHARS,
  );
  if (!text) return;
  if ((await findOwnConversation(user, conversationId))?.named !== false) return;

  await askModel(
    user,
    routeOf(turn, "utility").chain[0],
    {
      cause: "title",
      answerId: turn.id,
      conversationId,
      prompt: [
        { role: "system", content: INSTRUCTIONS },
        { role: "user", content: [{ type: "text", text }] },
      ],
      // Room for a model that thinks first.
      maxOutputTokens: 400,
      settings,
      signal,
    },
    (change, answer) =>
      suggestTitle(change, conversationId, answer.outcome === "done" ? titleIn(answer.text) : undefined),
  );
}
