const WAIT_MS = 1000;
/** Timers and clocks differ by this much. */
const LEEWAY_MS = 20;

/** The failures that a test has ordered for new messages. */
export function createFailures(violations: string[]) {
  const ordered = [];
  const closedUntil = new Map();
  return {
    order: (how, { times = 1, chat = undefined } = {}) => void ordered.push({ how, times, chat }),

    /** How this message is to fail, if at all. `chats` are the ids that it goes by, the limited one first. */
    next(...chats: string[]): { how?: string; waitMs?: number } {
      const left = (closedUntil.get(chats[0]) ?? 0) - Date.now();
      if (left > LEEWAY_MS) {
        violations.push(`A message was posted to ${chats[0]} ${left} ms before its wait was over`);
        return { how: "limit", waitMs: left };
      }
      const failure = ordered.find(({ times, chat }) => times > 0 && (!chat || chats.includes(chat.id)));
      if (!failure) return {};
      failure.times--;
      if (failure.how === "limit") closedUntil.set(chats[0], Date.now() + WAIT_MS);
      return { how: failure.how, waitMs: WAIT_MS };
    },
  };
}
