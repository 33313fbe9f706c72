import type { IncidentKind } from "@/engine/surfaces/fault";
import type {
  Heard,
  HeardFile,
  HeardMessage,
  Outgoing,
  Place,
  ThreadMessage,
} from "@/engine/surfaces/message";
import type { Room } from "@/engine/surfaces/room";
import type { BotIdentity, BotMode } from "@/engine/surfaces/surface";

/** One of the values that the owner copies from the app. */
interface BotField {
  name: string;
  label: string;
  /** The variable that sets it. */
  env: string;
  /** The modes that need it. */
  modes: readonly BotMode[];
  /** What it looks like, in words that follow "It should". A value that does not match is refused. */
  shape?: { pattern: RegExp; words: string };
}

export interface BotSetup {
  mode: BotMode;
  /** By the fields' names. Those that the mode needs are there. */
  values: Readonly<Record<string, string>>;
  /** Another server that speaks the app's API, without a slash at its end. */
  apiRoot?: string;
  /** In the mode `webhook`: the address that the app is to call. */
  webhookUrl?: string;
  /** Of letters, digits, `_` and `-`, and the same on every instance. For an app that lets a0p choose its webhook's secret. */
  secret: string;
}

export type { BotIdentity };

/** How an adapter hands on what it hears. */
export interface Ears {
  /** Resolves once it is on disk. Only then may it be acknowledged; if it rejects, the app must be left to deliver it again. */
  hear(heard: Heard): Promise<void>;
  /** `detail` is shown to the owner, so it holds nobody's words. */
  note(kind: IncidentKind, detail?: string): void;
}

export interface Line extends Ears {
  /** What `keep` was last given, by whichever process held the connection. */
  kept: unknown;
  /** Stores JSON by which the next holder can resume. */
  keep(state: unknown): Promise<void>;
  /** The connection stands. Await it before handing on anything: unless it was `resumed`, it fetches what was missed. */
  connected(resumed?: boolean): Promise<void>;
  /** The connection was lost, and the adapter is making it again by itself. */
  interrupted(why: string): void;
}

export interface OutgoingFile {
  name: string;
  mediaType: string;
  bytes: Buffer;
}

/**
 * A chat app's adapter, for one token. Each call is made once, within a time limit, and fails only with a
 * `SurfaceFault`: pacing and retries are the outbox's. Nothing that it sends may ping anybody or be unfurled.
 */
export interface Bot {
  /** Asks the app who the token belongs to. */
  identify(): Promise<BotIdentity>;
  /** Tries the values that `identify` does not, before they are saved. */
  tryValues?(): Promise<void>;
  /**
   * Registers the commands, and holds the connection until `signal` aborts. In the mode `webhook` it tells the app
   * the address, where the app allows that, and waits. If it throws, it is called again after a pause.
   */
  listen(self: BotIdentity, line: Line, signal: AbortSignal): Promise<void>;
  /** Checks the signature, and answers as the app expects. Any process may be called. */
  answerWebhook(self: BotIdentity, call: { headers: Headers; body: Buffer }, ears: Ears): Promise<Response>;
  /** Gives the message's id. `nonce` has at most 25 characters, and is the same when a send is tried again, though its text may have grown. */
  send(place: Place, message: Outgoing, nonce: string): Promise<string>;
  /** Buttons that the message no longer has are removed. */
  edit(place: Place, id: string, message: Outgoing): Promise<void>;
  remove(place: Place, id: string): Promise<void>;
  sendFile(place: Place, file: OutgoingFile, nonce: string): Promise<void>;
  /** Called every few seconds while the agent works, and with false when it has finished. */
  showTyping(place: Place, on: boolean): Promise<void>;
  /** Tells whoever pressed a button, and nobody else. */
  answerPress(place: Place, text: string): Promise<void>;
  download(file: HeardFile): Promise<AsyncIterable<Uint8Array>>;
  /** The chat in which the bot can write to an account first. */
  directChat(accountId: string): Promise<string>;
  /** For a message that is not direct. */
  describeRoom(message: HeardMessage): Promise<Room>;
  /** The last `limit` before this one, oldest first. */
  readThread?(message: HeardMessage, limit: number): Promise<ThreadMessage[]>;
  /** A direct chat's messages after this one, oldest first, for an app that does not keep them for a bot that is away. */
  readMissed?(self: BotIdentity, chat: string, afterId: string): Promise<HeardMessage[]>;
}

/** What a0p knows of a chat app before its SDK is loaded. */
export interface ChatApp {
  fields: readonly BotField[];
  /** The variable that names another API server. */
  apiRootEnv: string;
  /** Calls that one chat takes at once, and the time in which it earns another. */
  pace(place: Place): { burst: number; everyMs: number };
  /** The largest file that a bot may fetch, and send. */
  fileBytes: { down: number; up: number };
  /** Loads the SDK. It makes no call. */
  open(setup: BotSetup): Promise<Bot>;
}
