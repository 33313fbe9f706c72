import type { AuditEvent, ChainLink } from "@/engine/audit/chain";
import type { Timeline } from "./timeline";

export const EXPORTED_ACTION = "bundle.exported";

export type TurnIds = Pick<Timeline, "conversationId" | "answerId" | "ledgerIds"> & {
  question: readonly { id: string }[];
};

export const isAction =
  (...actions: string[]) =>
  ({ event }: ChainLink) =>
    actions.includes(event.payload.action);

export const isCharge = isAction("model.called", "tool.paid");
export const isEnd = isAction("turn.ended");
export const isMessage = (id: string) => (link: ChainLink) =>
  isAction("message.accepted")(link) && link.event.refs[1] === id;

export const chargeOf = ({ payload }: AuditEvent) => ({
  costMicros: typeof payload.costMicros === "number" ? payload.costMicros : null,
});

/** The links that record one turn: its question, all up to its end, and what was paid for it afterwards. */
export function linksOfTurn(links: readonly ChainLink[], turn: TurnIds): ChainLink[] {
  const calls = new Set(turn.ledgerIds);
  const related = links.filter((link) => {
    const { thread_id, refs, payload } = link.event;
    if (thread_id !== turn.conversationId || payload.action === EXPORTED_ACTION) return false;
    // An older call's event names only the call.
    const paid = isCharge(link) && calls.has(refs[0] ?? "");
    return paid || refs.includes(turn.answerId) || turn.question.some(({ id }) => isMessage(id)(link));
  });
  const end = related.findIndex(isEnd);
  return related.filter((link, at) => end < 0 || at <= end || isCharge(link));
}

/** The events of one tool call, and of the approval that it asked for. */
export function linksOfCall(links: readonly ChainLink[], callId: string, approvalId?: string) {
  const own = links.filter(({ event }) => event.refs[1] === callId && "tool" in event.payload);
  const decisions = links.filter(isAction("approval.approved", "approval.denied"));
  return {
    own,
    asked: own.findLast(isAction("approval.requested"))?.event,
    started: own.findLast(isAction("tool.started"))?.event,
    decided: decisions.find(({ event }) => event.refs[1] === approvalId)?.event,
  };
}
