import { type ChainLink, canonicalJson, type Sha256 } from "@/engine/audit/chain";
import { millisOf } from "@/engine/calendar";
import { asRecorded, stepsAfterwards } from "./build-timeline";
import { costOf, isAfterwards, type StepOf, stepsOfKind, type Timeline } from "./timeline";
import { traceOf } from "./trace";
import { chargeOf, isAction, isCharge, isEnd, isMessage, linksOfCall } from "./turn-events";

/** One thing that a timeline says, and whether the events bear it out. Undefined if they cannot tell. */
export interface Claim {
  what: string;
  holds: boolean | undefined;
}

const same = (a: unknown, b: unknown) => canonicalJson(a) === canonicalJson(b);

function contentOf(link: ChainLink | undefined): Record<string, unknown> | undefined {
  try {
    return link?.content ? Object(JSON.parse(link.content)) : undefined;
  } catch {
    return {};
  }
}

function questionClaims({ question }: Timeline, links: readonly ChainLink[]): Claim[] {
  const isShown = (link: ChainLink) => question.some(({ id }) => isMessage(id)(link));
  if (!links.filter(isAction("message.accepted")).every(isShown))
    return [{ what: "the question", holds: false }];
  return question.map(({ id, text, files }) => {
    const sent = contentOf(links.find(isMessage(id)));
    const names = Array.isArray(sent?.files) ? sent.files.map((file) => Object(file).filename) : [];
    return { what: "the question", holds: sent && sent.text === text && same(names, files) };
  });
}

function endClaims(timeline: Timeline, links: readonly ChainLink[], sha256: Sha256): Claim[] {
  const { answerId, status, startedAt, endedAt, answer, steps } = timeline;
  const first = links.find(({ event }) => event.refs.includes(answerId));
  const end = links.find(isEnd);
  const { text, trace } = contentOf(end) ?? {};
  return [
    { what: "when the turn began", holds: first?.event.ts === startedAt },
    {
      what: "how the turn ended",
      holds: same([status, endedAt], [end?.event.payload.outcome ?? "waiting", end?.event.ts]),
    },
    { what: "the answer", holds: text === undefined ? undefined : text === answer },
    {
      what: "the times, prompt sizes, guidance and notices",
      holds: trace === undefined ? undefined : trace === traceOf(steps, millisOf(startedAt), sha256),
    },
  ];
}

function costClaim(timeline: Timeline, links: readonly ChainLink[]): Claim {
  const { costMicros, totalMicros, startedAt, steps } = timeline;
  const end = links.find(isEnd)?.event;
  const holds =
    costMicros === costOf(steps.filter((step) => !isAfterwards(step))) &&
    (!end || costMicros === chargeOf(end).costMicros) &&
    totalMicros === costOf(links.filter(isCharge).map(({ event }) => chargeOf(event))) &&
    same(steps.filter(isAfterwards), stepsAfterwards(links, millisOf(startedAt)));
  return { what: "the cost", holds };
}

function callClaims(step: StepOf<"tool">, links: readonly ChainLink[]): Claim[] {
  const { own, asked, decided } = linksOfCall(links, step.callId, step.approval?.id);
  const result = own.findLast(({ event }) => event.event_type === "action_result");
  // A call that ran has its arguments in the event that started it, and any other in its last.
  const proposal = own.findLast(isAction("tool.started")) ?? own.at(-1);
  const [given, got] = [contentOf(proposal), contentOf(result)];
  const reason = contentOf(own.findLast(isAction("approval.requested")))?.reason;
  const isDecided = step.approval?.status === "approved" || step.approval?.status === "denied";
  const checks =
    own.every(({ event }) => event.payload.tool === step.tool) &&
    asked?.refs[2] === step.approval?.id &&
    (reason === undefined || reason === step.approval?.reason) &&
    (step.state === "denied" ||
      result?.event.payload.sentinel === step.sentinels.find(({ passed }) => !passed)?.sentinel) &&
    isDecided === (decided !== undefined) &&
    same(step, asRecorded(step, links));
  return [
    { what: `the checks on a call of ${step.tool}`, holds: checks },
    { what: `the arguments of ${step.tool}`, holds: given && same(given.input, step.input) },
    { what: `the result of ${step.tool}`, holds: result ? got && got.output === step.output : !step.output },
  ];
}

/** Holds a timeline against the turn's own events. */
export function checkTimeline(timeline: Timeline, links: readonly ChainLink[], sha256: Sha256): Claim[] {
  const calls = stepsOfKind(timeline.steps, "tool");
  const shown = new Set(calls.map(({ callId }) => callId));
  const made = links.filter(({ event }) => event.event_type.startsWith("action_"));
  return [
    ...questionClaims(timeline, links),
    { what: "the list of tool calls", holds: made.every(({ event }) => shown.has(event.refs[1] ?? "")) },
    ...calls.flatMap((call) => callClaims(call, links)),
    costClaim(timeline, links),
    ...endClaims(timeline, links, sha256),
  ];
}
