import type { ChainLink } from "@/engine/audit/chain";
import { millisOf } from "@/engine/calendar";
import { type AnswerEntry, filesOf, textOf, type UserEntry } from "@/engine/turn/entry";
import { stepsOf } from "./steps";
import { costOf, type Step, type StepOf, type Timeline } from "./timeline";
import { chargeOf, isCharge, isEnd, linksOfCall } from "./turn-events";

/** All that is stored of one turn. */
export interface TurnRecord {
  conversationId: string;
  question: UserEntry[];
  answer: AnswerEntry;
  waiting: boolean;
  /** ISO 8601. It stands in for the start of an answer that has no events. */
  storedAt: string;
  /** Its own, as `linksOfTurn` picks them. */
  links: ChainLink[];
}

const namesIn = (fact: unknown) => (Array.isArray(fact) ? fact.map(String) : undefined);

/** A call with what the chain adds: the sentinels that it passed, and who approved it and when. */
export function asRecorded(step: StepOf<"tool">, links: readonly ChainLink[]): StepOf<"tool"> {
  const { asked, started, decided } = linksOfCall(links, step.callId, step.approval?.id);
  const passed = namesIn(started?.payload.sentinels)?.map((sentinel) => ({ sentinel, passed: true }));
  const rules = namesIn(started?.payload.rules);
  const decision = decided && {
    status: decided.payload.action === "approval.approved" ? ("approved" as const) : ("denied" as const),
    decidedAt: decided.ts,
    decidedBy: decided.actor_id,
  };
  return {
    ...step,
    sentinels: passed ?? step.sentinels,
    rules: rules?.length ? rules : undefined,
    approval: step.approval && { ...step.approval, askedAt: asked?.ts, ...decision },
  };
}

/** Such as the call that names the conversation. */
export function stepsAfterwards(links: readonly ChainLink[], origin: number): Step[] {
  const end = links.findIndex(isEnd);
  return links.slice(end < 0 ? links.length : end + 1).map(({ event }) => ({
    kind: "charge",
    depth: 0,
    offsetMs: millisOf(event.ts) - origin,
    durationMs: null,
    ...chargeOf(event),
    cause: String(event.payload.cause),
    model: String(event.payload.model),
    estimated: event.payload.estimated === true,
    afterwards: true,
  }));
}

export function buildTimeline({
  conversationId,
  question,
  answer,
  waiting,
  storedAt,
  links,
}: TurnRecord): Timeline {
  // The question of a regenerated answer was asked in another turn.
  const first = links.find(({ event }) => event.refs.includes(answer.id));
  const startedAt = first?.event.ts ?? storedAt;
  const origin = millisOf(startedAt);
  const own = stepsOf(answer.parts, origin).map((step) =>
    step.kind === "tool" ? asRecorded(step, links) : step,
  );
  const charges = links.filter(isCharge).map(({ event }) => event);
  return {
    conversationId,
    answerId: answer.id,
    status: answer.outcome ?? (waiting ? "waiting" : "running"),
    startedAt,
    endedAt: links.find(isEnd)?.event.ts ?? null,
    question: question.map((message) => ({
      id: message.id,
      text: textOf(message.parts),
      files: filesOf([message]).map(({ filename }) => filename),
    })),
    answer: textOf(answer.parts),
    costMicros: costOf(own),
    totalMicros: costOf(charges.map(chargeOf)),
    ledgerIds: charges.flatMap(({ refs }) => refs[0] ?? []),
    steps: [...own, ...stepsAfterwards(links, origin)],
  };
}
