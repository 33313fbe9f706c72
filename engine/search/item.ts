/** A message, as it is given to the search index. */
export interface SearchableMessage {
  conversationId: string;
  messageId: string;
  /** The id that it had in the file from which it was imported. */
  sourceId?: string | null;
  role: "user" | "assistant";
  /** The speaker's name, if an imported file gave one. */
  name?: string | null;
  text: string;
  /** Milliseconds since 1970. */
  at: number;
  /** It is outside content, or was written after reading some. */
  untrusted: boolean;
}

/** Names something that memory holds. It has none of its words, so an answer that stores it outlives a deletion harmlessly. */
export type ItemRef = { factId: string } | { conversationId: string; messageId: string; passage: number };

/** A fact, or a passage of a message, as a turn is told of it. */
export interface RecalledItem {
  ref: ItemRef;
  text: string;
  at: number;
  /** Who said it. A fact has nobody. */
  speaker?: string;
  /** The conversation that it came from. */
  source?: { id: string };
  untrusted: boolean;
}
