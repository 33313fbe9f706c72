export const FORMAT_NAMES = {
  chatgpt: "ChatGPT",
  claude: "Claude",
  "claude-code": "Claude Code",
  codex: "Codex",
  pi: "OpenClaw",
  messages: "a list of messages",
  text: "plain text",
} as const;

export type ImportFormat = keyof typeof FORMAT_NAMES;

/** What one person or model said, as a file gives it. */
export interface Speech {
  role: "user" | "assistant";
  text: string;
  name?: string;
  /** The id that it has in the file. */
  sourceId?: string;
  /** Milliseconds since 1970. */
  at?: number;
  /** It had been taken out of memory when it was exported, and stays out. */
  forgotten?: boolean;
}

export interface ReadMessage extends Speech {
  /** The index of the message that it follows, which is always lower than its own. */
  parent: number | null;
  /** Its order among the messages that follow the same one, from 0 for the oldest. */
  version: number;
  /** An answer that was written after reading outside content. */
  untrusted: boolean;
}

export interface MessageTree {
  /** The active branch in order, and then the other branches. */
  messages: ReadMessage[];
  /** How many of them are the active branch. */
  active: number;
}

/** A conversation as it was read from a file, with its secrets still in it. */
export interface ReadConversation extends MessageTree {
  format: ImportFormat;
  sourceId?: string;
  /** Only one that the content gives, since a file's name can change. */
  title?: string;
  createdAt?: number;
  updatedAt?: number;
  private?: boolean;
  /** It was fetched from an address, so none of it is the user's own words. */
  outside?: boolean;
}

/** Why something in a file was not imported. */
export interface ImportProblem {
  /** `failed` and `skipped` each stand for a conversation. A `note` is about less than one, such as a line. */
  kind: "failed" | "skipped" | "note";
  /** A conversation's title, or a place in the file. */
  what: string;
  reason: string;
}
