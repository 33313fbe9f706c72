import type { Change } from "@/db/scope";
import { insertApproval } from "@/db/stores/approvals";
import { dropPins, markConversation } from "@/db/stores/conversations";
import { saveEngineState } from "@/db/stores/engine-state";
import { markForgotten, saveAnswer, saveToolOutput } from "@/db/stores/entries";
import { releaseHold, settleHold } from "@/db/stores/ledger";
import { readStanding } from "@/db/stores/standing";
import { insertSummary } from "@/db/stores/summaries";
import { appendTurnEvents, findTurn, removeTurn, type TurnFlags, updateTurn } from "@/db/stores/turns";
import { queueForDigest } from "@/db/stores/undigested";
import type { Standing } from "@/engine/model/standing";
import type { AnswerPart } from "@/engine/turn/entry";
import type { Journal, TurnRecord } from "@/engine/turn/turn";
import { applyEvent, compactEvents, type RunEnd, type TurnEvent } from "@/engine/turn/turn-event";
import { notifyOfApproval } from "@/lib/notifications/approvals";
import type { UserRuntime } from "@/lib/runtime/caller";
import { type Lease, wake } from "./transitions";

const FLUSH_AFTER_MS = 200;

interface JournalOptions {
  user: UserRuntime;
  lease: Lease;
  /** What earlier holders stored. */
  stored: { parts: AnswerPart[]; cursor: number };
  hear(event: TurnEvent): void;
  /** Every commit brings back how the turn stands. */
  onFlags(flags: TurnFlags): void;
  /** A commit failed, so nothing more can be stored under this lease. */
  onLost(error: unknown): void;
}

export interface DurableJournal extends Journal {
  /**
   * Like `commit`, with `work` done last in the same change. Unless that change also moves money,
   * `work` is given the user's standing, which then costs no round trip of its own.
   */
  commitWith<T>(work: (change: Change, standing?: Standing) => Promise<T>): Promise<T>;
  /** The last commit of a run. Resolves to false if the turn may not wait after all, and is up to be run again. */
  finish(end: RunEnd): Promise<boolean>;
  /**
   * Stores what there is and gives up the lease, for another process to go on at once.
   * `outOfTime` counts as a crash does, so that a step which fits no function's time is not made for ever.
   */
  handBack(outOfTime?: boolean): Promise<void>;
  /** Stores nothing more. */
  close(): void;
}

export const LEASE_LOST = "This process no longer holds the turn.";

function store(change: Change, { id: turnId, conversationId, charter }: Lease, record: TurnRecord): void {
  if (record.kind === "audit") change.audit(record.draft);
  else if (record.kind === "charge") settleHold(change, record.charge, turnId);
  else if (record.kind === "release") releaseHold(change, record.hold);
  else if (record.kind === "summary") insertSummary(change, conversationId, record.summary);
  else if (record.kind === "unpin") dropPins(change, conversationId, record);
  else if (record.kind === "marked") markConversation(change, conversationId, record.confidential);
  else if (record.kind === "told") saveEngineState(change, "untoldBreak", false);
  else if (record.kind === "forgotten") markForgotten(change, conversationId, [turnId]);
  else if (record.kind === "output") {
    saveToolOutput(change, { ...record.output, conversationId, answerId: turnId });
  } else {
    const { request, tool, input, summary } = record;
    insertApproval(change, { ...request, tool, input, summary, turnId, conversationId });
    notifyOfApproval(change, { id: request.id, summary, turnId, conversationId }, charter?.title);
  }
}

const movesMoney = ({ kind }: TurnRecord) => kind === "charge" || kind === "release";

export function createJournal({
  user,
  lease,
  stored,
  hear,
  onFlags,
  onLost,
}: JournalOptions): DurableJournal {
  const parts = [...stored.parts];
  let { cursor } = stored;
  let events: TurnEvent[] = [];
  let records: TurnRecord[] = [];
  let timer: NodeJS.Timeout | undefined;
  let closed = false;
  let previous: Promise<unknown> = Promise.resolve();

  /** Commits run in order, each with what was pending when it was asked for. One failure fails the rest. */
  function commit<T>(
    work: (change: Change, flags: TurnFlags, standing?: Standing) => T | Promise<T>,
    { last = false, withStanding = false } = {},
  ): Promise<T> {
    if (closed) return Promise.reject(new Error(LEASE_LOST));
    closed = last;
    clearTimeout(timer);
    timer = undefined;
    const batch = { events: compactEvents(events), records };
    events = [];
    records = [];

    const committed = previous.then(() =>
      user.change(async (change) => {
        const [turn, standing] = await Promise.all([
          findTurn(change, lease.id),
          withStanding ? readStanding(change, lease.id) : undefined,
        ]);
        if (turn?.fence !== lease.fence) throw new Error(LEASE_LOST);
        onFlags(turn);
        if (batch.events.length > 0)
          appendTurnEvents(change, { turnId: lease.id, seq: ++cursor, events: batch.events });
        for (const record of batch.records) store(change, lease, record);
        return work(change, turn, standing);
      }),
    );
    previous = committed;
    committed.catch(onLost);
    return committed;
  }

  const flush = () => commit(() => {});
  const flushSoon = () => {
    timer ??= setTimeout(() => flush().catch(() => {}), FLUSH_AFTER_MS);
  };

  return {
    parts,

    emit(event) {
      if (closed) return;
      applyEvent(parts, event);
      events.push(event);
      hear(event);
      flushSoon();
    },

    record(record) {
      if (closed) return;
      records.push(record);
      flushSoon();
    },

    async commit() {
      await (closed || events.length + records.length > 0 ? flush() : previous);
    },

    commitWith: (work) =>
      commit((change, _flags, standing) => work(change, standing), {
        withStanding: !records.some(movesMoney),
      }),

    async finish(end) {
      // The answer is about to be stored whole, and its events dropped.
      if (end !== "waiting") events = [];
      return commit(
        (change, { stopRequested, steered }) => {
          if (end !== "waiting") {
            saveAnswer(change, { conversationId: lease.conversationId, id: lease.id, parts, outcome: end });
            removeTurn(change, lease.id);
            queueForDigest(change, lease.conversationId, lease.id);
          } else if (stopRequested || steered) {
            wake(change, lease.id);
            return false;
          } else updateTurn(change, lease.id, { status: "waiting" });
          return true;
        },
        { last: true },
      );
    },

    close() {
      closed = true;
      clearTimeout(timer);
    },

    async handBack(outOfTime) {
      await commit((change) => updateTurn(change, lease.id, outOfTime ? {} : { takeovers: 0 }, "release"), {
        last: true,
      });
    },
  };
}
