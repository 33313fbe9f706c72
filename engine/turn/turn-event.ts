import type { TurnOutcome } from "./chat-message";
import { type AnswerPart, holdsAnswer } from "./entry";

/** A turn's journal is a numbered list of these, and its answer is what they add up to. */
export type TurnEvent =
  | { type: "put"; at: number; part: AnswerPart }
  | { type: "append"; at: number; text: string }
  /** Drops the parts from `length` on: what a model call wrote before a crash. */
  | { type: "rewind"; length: number }
  /** An event of the sub-agent or the stage at `at`. */
  | { type: "within"; at: number; event: TurnEvent };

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
    if (event.type === "append" && (part?.type === "text" || part?.type === "reasoning")) {
      parts[event.at] = { ...part, text: part.text + event.text };
    } else if (event.type === "within" && holdsAnswer(part)) {
      const inner = [...part.agent.parts];
      applyEvent(inner, event.event);
      parts[event.at] = { ...part, agent: { ...part.agent, parts: inner } };
    }
  }
}

export function isRewind(event: TurnEvent): boolean {
  return event.type === "within" ? isRewind(event.event) : event.type === "rewind";
}

export function foldEvents(events: Iterable<TurnEvent>): AnswerPart[] {
  const parts: AnswerPart[] = [];
  for (const event of events) applyEvent(parts, event);
  return parts;
}

function joined(first: TurnEvent, second: TurnEvent): TurnEvent | undefined {
  if (first.type === "append" && second.type === "append" && first.at === second.at) {
    return { ...first, text: first.text + second.text };
  }
  if (first.type !== "within" || second.type !== "within" || first.at !== second.at) return undefined;
  const event = joined(first.event, second.event);
  return event && { ...first, event };
}

/** Joins runs of appends, which makes a stored batch a fraction of the size. */
export function compactEvents(events: readonly TurnEvent[]): TurnEvent[] {
  const compact: TurnEvent[] = [];
  for (const event of events) {
    const last = compact.at(-1);
    const both = last && joined(last, event);
    if (both) compact[compact.length - 1] = both;
    else compact.push(event);
  }
  return compact;
}
