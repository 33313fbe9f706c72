/** Where a message came from, and so where its answer goes. Only the app's adapter reads the values. */
export interface Place {
  /** What the app posts to, and counts its rate limit by. A Discord thread is a chat of its own. */
  chat: string;
  /** A Slack thread's `ts`, or a Telegram topic. */
  thread?: string;
  /** The message that an answer quotes, if it is still there. */
  replyTo?: string;
  /** Lets a command be answered to its sender alone, for a few minutes. */
  ticket?: string;
}

interface Sender {
  /** Unique in the app. */
  id: string;
  name: string;
}

export interface HeardFile {
  /** What the adapter needs to download it. */
  ref: string;
  name: string;
  mediaType?: string;
  size?: number;
  /** A voice note, which is transcribed. */
  voice?: boolean;
}

/** Somebody else's words, or the agent's own. */
export interface Said {
  name: string;
  text: string;
}

export interface ThreadMessage extends Said {
  /** As a `HeardMessage` would have it. */
  id: string;
  /** The bot wrote it. */
  own: boolean;
}

interface Event {
  /** The same however often, and in whichever form, the app delivers it. */
  key: string;
  from: Sender;
  place: Place;
}

/** A slash command comes as a message too, with the text `/name words`. */
export interface HeardMessage extends Event {
  type: "message";
  /** The app's id for it, unless it was a slash command. */
  id?: string;
  /** Nobody but its sender and the bot is in the chat. */
  direct: boolean;
  /** It was written in a thread that has earlier messages to read. */
  inThread?: boolean;
  /** Markdown or plain text, without the mention of the bot. */
  text: string;
  files: HeardFile[];
  /** The message that it replies to, or what it forwards. */
  quoted?: Said;
  /** Messages with the same value were sent as one. */
  album?: string;
}

/** A press of a button. Its place has a ticket. */
export interface HeardPress extends Event {
  type: "press";
  data: string;
}

/** What a person said to the bot. An adapter leaves out what bots say, and what a group says among itself. */
export type Heard = HeardMessage | HeardPress;

/** One message that is within its app's limit. */
export interface Rendered {
  /** In the app's own markup. */
  text: string;
  /** The same without markup, for an app that refuses `text`. */
  plain: string;
}

export interface Button {
  label: string;
  /** At most 64 bytes. A press gives it back. */
  data: string;
  style?: "primary" | "danger";
}

export interface Outgoing extends Rendered {
  buttons?: Button[];
}
