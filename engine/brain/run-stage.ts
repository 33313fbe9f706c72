import { agentJournal } from "@/engine/agents/agent-turn";
import { createDeadline } from "@/engine/clock";
import { withAfterGenerate } from "@/engine/hooks/after-generate";
import { unread } from "@/engine/hooks/amend-history";
import { proposeCalls } from "@/engine/research/propose-calls";
import type { TurnOutcome } from "@/engine/turn/chat-message";
import { isRoundPart } from "@/engine/turn/entry";
import { generate } from "@/engine/turn/generate";
import { audit, giveNotice, type Turn } from "@/engine/turn/turn";
import { wordsOf } from "./findings";
import { scoreDraft } from "./judge-drafts";
import { type StagePart, stands } from "./parts";

/** A stage is its turn on one model, with an answer of its own: budget, rules and Stop are shared. */
function stageTurn<Context>(turn: Turn<Context>, at: number, stage: StagePart): Turn<Context> {
  const alone = stage.input === "message";
  return {
    ...turn,
    ...(alone && {
      history: unread(turn.history),
      summarised: { latest: undefined },
      hasEarlier: false,
      brief: { ...turn.brief, project: turn.brief.project && { ...turn.brief.project, files: [] } },
      lookup: undefined,
    }),
    cause: "stage",
    // Neither a fallback nor a cheaper tier may pass one model's draft off as another's.
    models: turn.models.filter(({ slot }) => slot === stage.slot),
    askedSlot: stage.slot,
    parent: { turn, callId: stage.callId },
    staged: { stage, answer: turn.journal.parts },
    journal: agentJournal(turn.journal, at),
  };
}

/** Asks until a round has ended. After a crash, one that had is not made again. */
async function ask<Context>(own: Turn<Context>, signal: AbortSignal): Promise<TurnOutcome> {
  for (;;) {
    const state = own.journal.parts.findLast(isRoundPart)?.state ?? "interrupted";
    if (state === "done") return "done";
    if (state === "too-long") return "continue";
    if (state !== "interrupted") return state === "failed" ? state : "stopped";
    if (signal.aborted) return "stopped";
    if (own.models.length === 0) return "failed";
    await withAfterGenerate(own, (journal) => generate({ ...own, journal, signal }, true));
  }
}

function whyNot({ agent, timedOut }: StagePart, seconds: number): string {
  if (timedOut) return `It did not finish in ${seconds} s.`;
  const error = agent.parts.findLast((part) => part.type === "notice" && part.level === "error");
  if (error?.type === "notice") return error.text;
  return agent.parts.some(isRoundPart) ? "It wrote nothing." : "Its slot is no longer ready.";
}

const MISSING: Record<string, string> = { plan: "searches", read: "choice of pages" };

/** Runs the stage at `at` to its end. Its failure is a notice, and leaves the turn standing. */
export async function runStage<Context>(turn: Turn<Context>, at: number): Promise<void> {
  const { journal, settings } = turn;
  const current = () => journal.parts[at] as StagePart;
  const seconds = current().timeoutSeconds ?? settings.synthesisSeconds;
  const deadline = createDeadline(turn.clock, turn.signal);
  deadline.expireIn(seconds * 1000);
  const end = await ask(stageTurn(turn, at, current()), deadline.signal).finally(deadline.dispose);

  const text = wordsOf(current());
  const timedOut = (end === "stopped" && !turn.signal.aborted) || undefined;
  const outcome = timedOut || (end !== "stopped" && !text) ? "failed" : end;
  const stage: StagePart = {
    ...current(),
    agent: { parts: current().agent.parts, outcome },
    timedOut,
    endedAt: turn.clock.now(),
  };
  const { role, slot, name, callId } = stage;
  if (role === "draft" && stands(stage) && settings.edcmReadings) stage.metrics = scoreDraft(turn, text);
  journal.emit({ type: "put", at, part: stage });
  audit(turn, {
    type: "turn",
    action: "stage.ended",
    actor: "agent",
    refs: [callId],
    facts: { role, slot, outcome, timedOut },
    content: { text },
  });
  if (outcome === "stopped") return;
  if (outcome === "failed") {
    const notice = `The answer goes on without the ${MISSING[role] ?? role} of ${name}. ${whyNot(stage, seconds)}`;
    giveNotice(turn, { level: "hmmm", code: "stage_failed", text: notice });
  }
  proposeCalls(turn, stage);
  // What has been paid for is on disk before anything else can take the process down.
  await journal.commit();
}
