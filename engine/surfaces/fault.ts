/**
 * - `wait`: the app's rate limit. Nothing was sent.
 * - `passing`: the network or the app failed. It is worth another try.
 * - `refused`: the app will never take this, as when the user has blocked the bot.
 * - `gone`: the message to edit has been deleted.
 * - `too_large`: a file is past the app's limit.
 * - `unusable`: the bot's token is revoked, or its set-up is wrong. Only the owner can mend that.
 */
export type FaultKind = "wait" | "passing" | "refused" | "gone" | "too_large" | "unusable";

/** The only error that a chat app's adapter throws. Its message is fit to show a person, and holds no token. */
export class SurfaceFault extends Error {
  override readonly name = "SurfaceFault";

  constructor(
    readonly kind: FaultKind,
    message: string,
    /** How long the app asked to be left alone. */
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

export const isSurfaceFault = (error: unknown): error is SurfaceFault =>
  error instanceof Error && error.name === "SurfaceFault";

/** What a surface passes over and goes on, with the words of the status page. */
export const INCIDENTS = {
  bad_signature: "A webhook call with a bad or stale signature was refused",
  unreadable: "An update that could not be read was ignored",
  unknown_update: "An update of an unknown type was ignored",
  edited: "An edit of a message was ignored",
  replayed: "A message that came again was ignored",
  oversized_file: "A file was too large to fetch",
  stranger: "A message from an account that is not linked was turned away",
  rate_limited: "The app asked a0p to slow down",
  no_thread: "A thread's earlier messages could not be read",
  missed: "Messages from while a0p was away could not be fetched",
} as const;
export type IncidentKind = keyof typeof INCIDENTS;

interface Incident {
  count: number;
  /** ISO time of the latest. */
  at: string;
  /** Of the latest. It holds nobody's words. */
  detail?: string;
}

export type Incidents = Partial<Record<IncidentKind, Incident>>;
