/** A direct chat, a group or a thread. A stand-in adds what it needs to find it again. */
export interface Chat {
  id: string;
}

export interface Person {
  id: string;
  name: string;
  /** Their direct chat with the bot. */
  direct: Chat;
}

/** Something that the app has delivered, or is delivering. */
export interface Delivery {
  /** Resolves once a0p has acknowledged it, as far as the app has acknowledgements. */
  acknowledged: Promise<void>;
}

export interface Saying {
  /** Without it, their direct chat. */
  chat?: Chat;
  /** In a group: with a mention of the bot. */
  mention?: boolean;
  /** `size` is what the app claims, where that is not the truth. */
  file?: { name: string; mediaType: string; bytes: Buffer; voice?: boolean; size?: number };
}

/** A message of the bot's, as a person now sees it. */
export interface Shown {
  id: string;
  /** With the markup read as the app reads it, and left out. */
  text: string;
  /** As it was sent. */
  raw: string;
  buttons: string[];
  edits: number;
  /** The app notified somebody of a mention in it, or fetched a link in it for a preview. */
  pinged: boolean;
  unfurled: boolean;
  file?: { name: string; bytes: Buffer };
}

/** What the one suite asks of each app's stand-in. Each enforces its app's limits and delivers again as its app does. */
export interface ChatAppStandIn {
  /** Points a0p at it, without giving a0p a token. */
  rootEnv: Record<string, string>;
  /** By field name, for `PUT /api/surfaces/{surface}`. */
  values: Record<string, string>;
  /** The same as variables. */
  tokenEnv: Record<string, string>;
  /** From now on it delivers by signed webhook, through `post`. */
  useWebhook(post: (init: { headers: Record<string, string>; body: string }) => Promise<Response>): void;

  person(name: string, options?: { bot?: boolean }): Person;
  group(name: string): Chat;
  /** Undefined where the app lets a bot read no thread. */
  thread?(group: Chat): Chat;

  /** Text that begins with a slash is sent as the app sends a command. Unaddressed words in a group are kept as its history. */
  say(person: Person, text: string, saying?: Saying): Delivery;
  redeliver(delivery: Delivery): Delivery;
  edit(delivery: Delivery, text: string): Delivery;
  sendUnknown(): Delivery;
  /** A message from `person` by webhook, with a wrong signature. */
  forge(person: Person, text: string): Promise<Response>;
  /** Resolves with what the bot told that person alone. */
  press(person: Person, message: Shown, label: string): Promise<string>;

  /** In order, without deleted ones. Answers to commands are among them, also those that only their sender sees. */
  shown(chat: Chat): Shown[];
  /** How often it has shown that the bot is at work. */
  typed(chat: Chat): number;

  /**
   * The next `times` new messages to `chat`, or to any, fail.
   * `limit`: 429, with a wait that it then enforces. `down`: 500. `blocked`: for good. `lost`: posted, and then the reply is cut.
   */
  fail(how: "limit" | "down" | "blocked" | "lost", options?: { times?: number; chat?: Chat }): void;
  /** Each new message is posted, and its reply held until the hook has resolved. */
  onPosted?: (chat: Chat, message: Shown) => void | Promise<void>;
  /** Refuses the token, and drops its connections, until it is called with false. */
  revoke(revoked?: boolean): void;
  /** Sockets, or long polls, that are open now. */
  connections(): number;
  dropConnections(): void;
  /** Each call that broke one of the app's rules, in words. A limit from `fail` counts only if its wait was not kept. */
  violations: string[];
  close(): Promise<void>;
}
