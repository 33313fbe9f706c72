import { setMaxListeners } from "node:events";
import { databaseOutage } from "@/db/outage";
import { listTurnHolds } from "@/db/stores/ledger";
import { readTurnEvents, type TurnFlags } from "@/db/stores/turns";
import { asPlanned } from "@/engine/brain/plan-stages";
import type { Hold } from "@/engine/budget/ledger";
import { isAppError } from "@/engine/errors";
import { guidanceOf } from "@/engine/guidance/guidance";
import { addGuidance } from "@/engine/guidance/guide";
import { asAmended } from "@/engine/hooks/amend-history";
import { LIMITS } from "@/engine/limits";
import { questionFor } from "@/engine/resolver/in-room";
import { permits } from "@/engine/resolver/narrow";
import { answerMetadata } from "@/engine/turn/answer-metadata";
import { settleAbandoned } from "@/engine/turn/charges";
import { type AnswerPart, allCallsOf, textOf } from "@/engine/turn/entry";
import { closeOpenCalls } from "@/engine/turn/open-calls";
import { recover } from "@/engine/turn/recover";
import { runTurn } from "@/engine/turn/run-turn";
import { audit, giveNotice } from "@/engine/turn/turn";
import { type FollowEvent, foldEvents, type RunEnd, snapshotEvents } from "@/engine/turn/turn-event";
import { stepsOf } from "@/engine/why/steps";
import { traceOf } from "@/engine/why/trace";
import { finishCodeTurn } from "@/lib/code/code-turn";
import { catchUp } from "@/lib/digest/digest";
import { cancelRunsFor } from "@/lib/jobs/runs";
import { resolveTurn } from "@/lib/resolver/resolve-turn";
import type { UserRuntime } from "@/lib/runtime/caller";
import { explainOutage } from "@/lib/runtime/explain-outage";
import { sha256 } from "@/lib/secrets/digest";
import { createJournal, type DurableJournal, LEASE_LOST } from "./journal";
import { nameConversation } from "./name-conversation";
import type { Lease } from "./transitions";
import { turnLedger } from "./turn-ledger";
import { readTurnMaterial, type TurnMaterial } from "./turn-material";
import { wireTurn } from "./wire-turn";

const MOST_TAKEOVERS = 10;
const GIVEN_UP =
  "The server stopped again and again during this turn, so it was given up. Try it in smaller steps.";
const FAULT = "This turn failed because of a fault in a0p. Try again; the server's log has the details.";

type Listener = (event: FollowEvent) => void;
type Work = (signal: AbortSignal) => Promise<void>;

/** One turn while this process holds its lease. */
export class TurnRun {
  /** Resolves when the lease is gone, one way or another. It never rejects. */
  readonly released: Promise<void>;
  /** Another turn of this user may be able to run now. */
  leftWork = false;

  private readonly controller = new AbortController();
  private readonly listeners = new Set<Listener>();
  private readonly planned: Work[] = [];
  private journal: DurableJournal | undefined;
  private flags: Pick<TurnFlags, "stopRequested" | "steered">;
  private lost = false;
  private finishing = false;
  private relieved = false;
  /** False until what a crash left has been tidied up: a listener cannot be made to unhear it. */
  private audible = false;

  /** `material` is passed by whoever has just read it; otherwise the run reads it. */
  constructor(
    private readonly user: UserRuntime,
    readonly lease: Lease,
    material?: TurnMaterial,
  ) {
    this.flags = lease;
    // Each parallel call, of each agent, listens for Stop.
    setMaxListeners(
      LIMITS.toolCallsPerRound * LIMITS.agentsAtOnce * LIMITS.agentDepth,
      this.controller.signal,
    );
    if (lease.stopRequested) this.controller.abort();
    this.released = this.run(material).catch((error) => this.lose(error));
  }

  /** What comes after the answer, for the host to run once the turn is released. A lost run leaves it to the next. */
  get afterwards(): readonly Work[] {
    return this.lost ? [] : this.planned;
  }

  /** Hears the answer so far, and then each event. The returned function ends that. */
  listen(listener: Listener): () => void {
    if (this.audible) for (const event of snapshotEvents(this.journal?.parts ?? [])) listener(event);
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  update(flags: Partial<Pick<TurnFlags, "stopRequested" | "steered">>): void {
    // Both only ever turn on, and news of them can arrive out of order.
    this.flags = {
      stopRequested: this.flags.stopRequested ?? flags.stopRequested ?? null,
      steered: this.flags.steered || flags.steered === true,
    };
    if (this.flags.stopRequested) this.controller.abort();
  }

  /** The turn's row is gone or another's. That is no news to a run that has just ended it. */
  supersede(): void {
    if (!this.finishing) this.lose();
  }

  /** Ends the model call and the command. The turn stays as stored, for whoever takes it next. */
  private lose(error?: unknown): void {
    if (this.lost) return;
    this.lost = true;
    this.listeners.clear();
    const expected = error === undefined || (error instanceof Error && error.message === LEASE_LOST);
    if (!expected) this.user.runtime.log("A turn could not be stored, and will be taken up again", error);
    this.journal?.close();
    this.controller.abort();
  }

  async handBack(outOfTime?: boolean): Promise<void> {
    if (this.finishing) return this.released;
    const stored = this.journal?.handBack(outOfTime);
    this.lose();
    await stored?.catch(() => {});
  }

  private tell(event: FollowEvent): void {
    if (this.audible) for (const listener of this.listeners) listener(event);
  }

  private becomeAudible(journal: DurableJournal): void {
    if (this.audible) return;
    this.audible = true;
    for (const event of snapshotEvents(journal.parts)) this.tell(event);
  }

  private async run(given: TurnMaterial | undefined): Promise<void> {
    const { user, lease } = this;
    const [material, stored, abandoned] = given
      ? [given, { events: [], cursor: 0 }, []]
      : await Promise.all([
          readTurnMaterial(user.runtime, user, lease.conversationId, lease.id),
          readTurnEvents(user, lease.id),
          listTurnHolds(user, lease.id),
        ]);
    if (this.lost) return;
    const journal = this.openJournal(foldEvents(stored.events), stored.cursor);
    const history = material.history.filter(({ id }) => id !== lease.id);
    const startedAt = Date.now();
    const end = await this.drive(journal, { ...material, history }, abandoned);
    for (const observer of user.runtime.observers)
      observer.turnRan?.({
        id: lease.id,
        startedAt,
        parts: journal.parts,
        end: this.relieved ? "moved" : end,
      });
    if (this.relieved) return this.handBack();

    // A call that was stopped, or ran out of time, may have left a run at work that nobody now waits for.
    if (end !== "waiting" && !this.lost && allCallsOf(journal.parts).some(({ state }) => state !== "done"))
      await cancelRunsFor(user, lease.id);

    this.becomeAudible(journal);
    if (end !== "waiting") this.recordEnd(journal, end);
    this.finishing = true;
    const settled = await journal.finish(end);
    this.leftWork = !settled || this.flags.steered;
    if (settled) this.tell({ type: "end", end });
  }

  private openJournal(parts: AnswerPart[], cursor: number): DurableJournal {
    this.journal = createJournal({
      user: this.user,
      lease: this.lease,
      stored: { parts, cursor },
      hear: (event) => this.tell(event),
      onFlags: (flags) => this.update(flags),
      onLost: (error) => this.lose(error),
    });
    return this.journal;
  }

  private async drive(journal: DurableJournal, material: TurnMaterial, abandoned: Hold[]): Promise<RunEnd> {
    const { user, lease } = this;
    const writer = { id: lease.id, conversationId: lease.conversationId, journal, brief: material.brief };
    const fail = (code: string, text: string) => {
      closeOpenCalls(writer);
      giveNotice(writer, { level: "error", code, text });
      return "failed" as const;
    };
    const resolution = material.resolution ?? resolveTurn(lease, material);
    // First, since memory learns from a turn however it ends.
    if (!permits(resolution, "learning")) journal.record({ kind: "forgotten" });
    if (lease.takeovers > MOST_TAKEOVERS) return fail("given_up", GIVEN_UP);

    const { releaseAdvance, ...books } = turnLedger(lease.id, journal, material, lease.charter?.runId);
    try {
      for (const notice of lease.notices) giveNotice(writer, notice);
      if (material.guidance) addGuidance(writer, await material.guidance);
      const { signal } = this.controller;
      const turn = wireTurn(
        user,
        lease,
        { ...material, resolution },
        {
          ...books,
          journal,
          signal,
          isSteered: () => this.flags.steered,
          relief: {
            isDue: user.runtime.turns.isWindingDown,
            take: () => {
              this.relieved = true;
            },
          },
        },
      );
      recover(turn);
      settleAbandoned(turn, abandoned);
      const question = questionFor(turn);
      if (question) giveNotice(turn, question);
      this.becomeAudible(journal);
      const end = await runTurn(turn);
      if (end !== "waiting" && !this.lost && turn.brief.repo)
        await finishCodeTurn(user, turn, turn.brief.repo);
      if (end === "done" && material.settings.autoTitles) {
        this.planned.push((signal) => nameConversation(user, { ...asAmended(asPlanned(turn)), signal }));
      }
      // A program's next message may come before the worker does, and would get the same model however this one did.
      if (guidanceOf(journal.parts)?.choices?.model) this.planned.push(() => catchUp(user));
      return end;
    } catch (error) {
      // The turn outlasts an outage of the database, as it does a crash.
      if (this.lost || databaseOutage(error)) throw error;
      if (isAppError(error)) return fail(error.code, error.message);
      user.runtime.log("A turn failed", error);
      const outage = explainOutage(error);
      return fail(outage?.code ?? "internal", outage?.message ?? FAULT);
    } finally {
      releaseAdvance();
    }
  }

  private recordEnd(journal: DurableJournal, outcome: Exclude<RunEnd, "waiting">): void {
    const writer = { id: this.lease.id, conversationId: this.lease.conversationId, journal };
    if (outcome === "stopped" && this.flags.stopRequested === "emergency") {
      giveNotice(writer, {
        level: "hmmm",
        code: "emergency_stop",
        text: "The emergency stop ended this turn.",
      });
    }
    const { costMicros } = answerMetadata(journal.parts, outcome);
    const content = { text: textOf(journal.parts), trace: traceOf(stepsOf(journal.parts, 0), 0, sha256) };
    audit(writer, {
      type: "turn",
      action: "turn.ended",
      actor: "agent",
      facts: { outcome, costMicros },
      content,
    });
  }
}
