import type { Place } from "./message";
import type { Surface } from "./surface";

export interface Address {
  surface: Surface;
  accountId: string;
  /** Null for the account's direct chat. */
  place: Place | null;
}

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

/** A conversation's answers have a lane of their own, so that a long one holds up neither a note nor another's answer. */
export function laneOf({ accountId, place }: Address, letter: Letter): string {
  const chat = place ? [place.chat, place.thread ?? ""] : [`to ${accountId}`, ""];
  return [...chat, letter.kind === "answer" ? letter.conversationId : ""].join("/");
}

const MOST_TRIES = 12;
const LONGEST_PAUSE_MS = 15 * 60_000;

/** After so many failures in a row. Undefined gives the letter up, about half an hour after the first. */
export const retryPauseMs = (tries: number) =>
  tries < MOST_TRIES ? Math.min(1000 * 2 ** (tries - 1), LONGEST_PAUSE_MS) : undefined;
