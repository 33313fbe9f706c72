/** What the outbox owes a chat. It only points to private content, so deleting that keeps it from being sent. */
export type Letter =
  /** `from` is the first part that has not been shown above a request for approval. */
  | { kind: "answer"; conversationId: string; turnId: string; from: number }
  | { kind: "approval"; approvalId: string }
  | { kind: "notification"; notificationId: string }
  /** a0p's own words, in Markdown. */
  | { kind: "note"; text: string };

/** A letter that has been sent is deleted. */
export type LetterStatus = "open" | "failed";

/** What the chat shows of a letter so far. */
export interface Posted {
  messages: { id: string; digest: string }[];
  files: number;
  /** How many messages it has had, removed ones included, so that no two share a nonce. */
  sends: number;
}

export const NOTHING_POSTED: Posted = { messages: [], files: 0, sends: 0 };
