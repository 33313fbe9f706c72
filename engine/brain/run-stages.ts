import type { Team } from "@/engine/agents/team";
import { requestOf } from "@/engine/guidance/at-hand";
import { routeOf } from "@/engine/turn/draft-round";
import { openStages } from "@/engine/turn/open-calls";
import { addPart, giveNotice, type Turn } from "@/engine/turn/turn";
import { findingsFor, hasAny, wordsOf } from "./findings";
import { compareDrafts } from "./judge-drafts";
import { brainOf, isStagePart, verdictOf } from "./parts";
import { isLast, type Stage } from "./preset";
import { runStage } from "./run-stage";

/** The stages of the next order that has work to do. */
function nextStages<Context>({ journal: { parts } }: Turn<Context>, stages: readonly Stage[]): Stage[] {
  const begun = parts.findLast(isStagePart)?.order ?? 0;
  const needsWork = ({ role }: Stage) => role === "read" || role === "critique";
  const left = stages.filter(
    (stage) =>
      stage.order > begun && !isLast(stage) && (!needsWork(stage) || hasAny(findingsFor(stage, parts))),
  );
  return left.filter(({ order }) => order === left[0]?.order);
}

function begin<Context>(turn: Turn<Context>, stage: Stage): number {
  const { slot, name } = modelFor(turn, stage);
  const ids = { callId: `stage_${turn.newId()}`, slot, name };
  return addPart(turn, {
    type: "stage",
    ...stage,
    ...ids,
    agent: { parts: [] },
    startedAt: turn.clock.now(),
  });
}

function modelFor<Context>(turn: Turn<Context>, { slot }: Stage): { slot: string; name: string } {
  if (slot !== null)
    return turn.models.find((model) => model.slot === slot) ?? { slot, name: `slot ${slot}` };
  const { chain, notices } = routeOf({ ...turn, askedSlot: null }, "chat");
  for (const notice of notices) if (notice.code !== "budget_low") giveNotice(turn, notice);
  return chain[0];
}

/** Sets down what the last stage goes by: how far apart the drafts are, and which pages it may cite. */
function conclude<Context>(turn: Turn<Context>, last: Stage): void {
  const { parts } = turn.journal;
  const { drafts, pages } = findingsFor(last, parts);
  const texts = drafts.map((draft) => ({ name: draft.name, text: wordsOf(draft) }));
  const verdict = !verdictOf(parts) && compareDrafts(texts, requestOf(turn.history));
  if (verdict) addPart(turn, { type: "verdict", ...verdict });
  if (last.role !== "report" || parts.some(({ type }) => type === "source")) return;
  for (const { url, title } of pages) addPart(turn, { type: "source", url, title });
  if (pages.length === 0) {
    const text = "The research found no page that could be read, so this answer has no sources from it.";
    giveNotice(turn, { level: "hmmm", code: "no_sources", text });
  }
}

/** Runs the next order of the answer's preset. False once only the last stage is left, which is the turn's own loop. */
export async function runNextStages<Context>(turn: Turn<Context>, team: Team<Context>): Promise<boolean> {
  const { parts } = turn.journal;
  const stages = brainOf(parts)?.stages ?? [];
  const last = stages.at(-1);
  if (!last || parts.some(({ type }) => type === "round")) return false;

  const open = openStages(turn);
  const places = open.length > 0 ? open : nextStages(turn, stages).map((stage) => begin(turn, stage));
  if (places.length === 0) conclude(turn, last);
  await team.together(places.map((at) => runStage(turn, at)));
  return places.length > 0;
}
