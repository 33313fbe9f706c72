import type { ChatMessage } from "@/engine/turn/chat-message";
import type { AnswerStream } from "./chat-server";
import { progressOf } from "./transcript";

const FRAME_MS = 40;
/** After a crash a replay may really be shorter than what was shown, so it is held back only this long. */
const CATCH_UP_MS = 800;

/**
 * Shows a stream's first state at once and then at most one a frame. A replay begins again from nothing:
 * it stays hidden until it has caught up with what `shown` finds on screen.
 */
export async function paceAnswer(
  stream: AnswerStream,
  shown: (id: string) => ChatMessage | undefined,
  show: (answer: ChatMessage) => void,
): Promise<void> {
  let latest: ChatMessage | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let behind: boolean | undefined;

  function flush() {
    clearTimeout(timer);
    timer = latest && setTimeout(flush, FRAME_MS);
    behind = false;
    if (latest) show(latest);
    latest = undefined;
  }

  try {
    for await (const answer of stream) {
      latest = answer;
      if (behind !== false) {
        const onScreen = shown(answer.id);
        behind = onScreen !== undefined && progressOf(answer) < progressOf(onScreen);
        if (behind) timer ??= setTimeout(flush, CATCH_UP_MS);
        else flush();
      } else if (!timer) flush();
    }
    behind = false;
  } finally {
    clearTimeout(timer);
    if (latest && !behind) show(latest);
  }
}
