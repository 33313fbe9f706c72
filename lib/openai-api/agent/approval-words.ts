import type { ToolPart } from "@/engine/turn/entry";

const whereToApprove = (conversationId: string) => `/c/${conversationId} and then send your next message.`;

/** A client of this API can show nothing but words, so a turn that waits has to say so in them. */
export function approvalWords(calls: ToolPart[], origin: string, conversationId: string): string {
  const what = calls.map(({ name }) => name).join(", ") || "a tool";
  return `I am waiting for your approval to use ${what}. Allow or deny it at ${origin}${whereToApprove(conversationId)}`;
}

export const asksForApproval = (answer: string, conversationId: string) =>
  answer.includes(whereToApprove(conversationId));
