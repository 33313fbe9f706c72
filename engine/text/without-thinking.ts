/** Some local models write their reasoning into the answer, between tags. */
export const withoutThinking = (reply: string) =>
  reply.replace(/^\s*<think>[\s\S]*?(<\/think>|$)/, "").trim();
