import type { Fact } from "@/engine/memory/fact";

/** Something in memory, as a list shows it. A search result is one. */
export interface Shown {
  factId: string | null;
  conversationId: string | null;
  messageId: string | null;
  text: string;
  createdAt: string;
  untrusted: boolean;
  highlights?: [number, number][];
  title?: string | null;
  role?: "user" | "assistant" | null;
  name?: string | null;
  topic?: string | null;
  superseded?: boolean;
}

export const asShown = ({ id, answerId, ...fact }: Fact): Shown => ({
  ...fact,
  factId: id,
  messageId: answerId,
});
