import type { TurnOutcome } from "./chat-message";
import type { AnswerPart } from "./entry";

/** A turn's journal is a numbered list of these, and its answer is what they add up to. */
export type TurnEvent =
  | { type: "put"; at: number; part: AnswerPart }
  | { type: "append"; at: number; text: string }
  /** Drops the parts from `length` on: what a model call wrote before a crash. */
  | { type: "rewind"; length: number };

/** How a run of a turn ends. A turn that is `waiting` for an approval runs again once it has an answer. */
export type RunEnd = TurnOutcome | "waiting";

/** What a listener hears: the turn's events, and then how the run ended. */
export type FollowEvent = TurnEvent | { type: "end"; end: RunEnd };

/** The events that bring a listener who has heard nothing up to these parts. */
export function snapshotEvents(parts: readonly AnswerPart[]): TurnEvent[] {
  return parts.map((part, at) => ({ type: "put", at, part }));
}

/** Replaces parts rather than changing them, so that events and earlier copies stay as they were. */
export function applyEvent(parts: AnswerPart[], event: TurnEvent): void {
  if (event.type === "put") parts[event.at] = event.part;
  else if (event.type === "rewind") parts.length = event.length;
  else {
    const part = parts[event.at];
    if (part?.type === "text" || part?.type === "reasoning") {
      parts[event.at] = { ...part, text: part.text + event.text };
    }
  }
}

export function foldEvents(events: Iterable<TurnEvent>): AnswerPart[] {
  const parts: AnswerPart[] = [];
  for (const event of events) applyEvent(parts, event);
  return parts;
}

/** Joins runs of appends, which makes a stored batch a fraction of the size. */
export function compactEvents(events: readonly TurnEvent[]): TurnEvent[] {
  const compact: TurnEvent[] = [];
  for (const event of events) {
    const last = compact.at(-1);
    if (event.type === "append" && last?.type === "append" && last.at === event.at) {
      compact[compact.length - 1] = { ...last, text: last.text + event.text };
    } else compact.push(event);
  }
  return compact;
}
