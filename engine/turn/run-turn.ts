import { Team } from "@/engine/agents/team";
import { brainOf } from "@/engine/brain/parts";
import { asPlanned, beginPreset } from "@/engine/brain/plan-stages";
import { runNextStages } from "@/engine/brain/run-stages";
import { requestOf } from "@/engine/guidance/at-hand";
import { guidanceOf } from "@/engine/guidance/guidance";
import { addGuidance, guide } from "@/engine/guidance/guide";
import { review } from "@/engine/guidance/review";
import { withAfterGenerate } from "@/engine/hooks/after-generate";
import { asAmended, isBlocked } from "@/engine/hooks/amend-history";
import { askBeforeRound } from "@/engine/hooks/before-round";
import { loopNotice } from "@/engine/policy/loop-guard";
import { withCheck } from "@/engine/psi/check-answer";
import { tellOfBreak } from "@/engine/subcore/tell-of-break";
import { act } from "./act";
import type { TurnOutcome } from "./chat-message";
import { type AnswerPart, countRounds, isRoundPart, isToolPart } from "./entry";
import { generate } from "./generate";
import { closeOpenCalls, openCalls } from "./open-calls";
import { giveNotice, type Turn } from "./turn";
import type { RunEnd } from "./turn-event";

/** How the answer ends, if its last round was its last word or a hook forbids another. */
function outcomeOf(parts: readonly AnswerPart[]): TurnOutcome | undefined {
  if (isBlocked(parts)) return "failed";
  const at = parts.findLastIndex(isRoundPart);
  const round = parts[at];
  if (round?.type !== "round" || round.state === "interrupted") return undefined;
  if (round.state === "failed" || round.state === "stopped") return round.state;
  if (parts.slice(at).some(isToolPart)) return undefined;
  return round.state === "too-long" || round.wordsOnly ? "continue" : "done";
}

/** Why the next round must answer in words, if it must. */
function reasonForWords<Context>({ journal, settings, parent }: Turn<Context>) {
  const loop = loopNotice(journal.parts);
  if (loop) return { code: "loop", text: loop };
  if (countRounds(journal.parts) < settings.toolRounds) return undefined;
  const limit = `reached its limit of ${settings.toolRounds} tool rounds.`;
  return {
    code: "round_limit",
    text: parent ? `This sub-agent ${limit}` : `This turn ${limit} Continue to go on.`,
  };
}

async function nextRound<Context>(turn: Turn<Context>, team: Team<Context>): Promise<void> {
  const limit = reasonForWords(turn);
  if (limit) giveNotice(turn, { level: "hmmm", ...limit });
  const amended = asAmended(turn);
  // After the hooks, so that words which one of them took out cannot reach the model as evidence.
  if (!turn.parent) {
    const guidance = guidanceOf(turn.journal.parts);
    if (turn.lookup) turn.lookup.found ??= await turn.lookup.find(requestOf(amended.history), guidance);
    if (!guidance) addGuidance(turn, guide(amended));
  }
  tellOfBreak(turn);
  if (brainOf(turn.journal.parts) && (await runNextStages(amended, team))) return;
  // The hooks come last, and so have their say on the words that are really sent.
  await withAfterGenerate(turn, (journal) =>
    withCheck({ ...amended, journal }, (drafting) => generate(drafting, limit !== undefined)),
  );
}

/** The loop of one agent, be it the user's own or a sub-agent. */
async function work<Context>(turn: Turn<Context>, team: Team<Context>): Promise<RunEnd> {
  for (;;) {
    if (turn.parent) await team.takeSeat(turn);
    const outcome = outcomeOf(turn.journal.parts) ?? (turn.signal.aborted ? "stopped" : undefined);
    if (outcome) {
      closeOpenCalls(turn);
      return outcome;
    }
    if (openCalls(turn).length > 0) {
      if ((await act(turn, team)) === "waiting" && !turn.signal.aborted) return "waiting";
    } else if (turn.isSteered()) return "steered";
    else if (team.pausing || turn.relief?.isDue()) return "waiting";
    else if (!(await askBeforeRound(turn))) await nextRound(turn, team);
  }
}

/**
 * Runs a turn until it ends or has to wait. Each step is chosen from the stored answer alone, so any
 * process can take the turn over from wherever another left it, after `recover`.
 */
export async function runTurn<Context>(asked: Turn<Context>): Promise<RunEnd> {
  if (asked.findPreset) await beginPreset(asked);
  const turn = asPlanned(asked);
  const team = new Team<Context>(work);
  const end = await work(turn, team);
  if (end === "waiting") (team.question ?? turn.relief?.take)?.();
  if (end === "done" || end === "continue") review(turn);
  return end;
}
