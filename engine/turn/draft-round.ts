import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { briefingFor } from "@/engine/brain/briefing";
import { lastStageOf } from "@/engine/brain/parts";
import { fitsShortLimit } from "@/engine/budget/short-limit";
import { describeEditor, editorOf } from "@/engine/code/editor";
import { type Assembled, assemblePrompt } from "@/engine/context/assemble-prompt";
import type { FileContent } from "@/engine/context/entry-messages";
import { countNearBound } from "@/engine/context/history-bounds";
import { systemOf } from "@/engine/context/instructions";
import { mannerOf } from "@/engine/context/manner";
import type { Section } from "@/engine/context/prompt-sizes";
import { learnRoom, outputLimit, usableTokens } from "@/engine/context/window";
import { broughtSections } from "@/engine/guidance/bring";
import { afterMessage, guidanceOf, withNote } from "@/engine/guidance/guidance";
import type { Model } from "@/engine/model/model";
import { goalsInPrompt } from "@/engine/omega/goals";
import { type Route, routeCall } from "@/engine/router/route-call";
import { isSimpleRequest } from "@/engine/router/simple-request";
import { toolsForSkills } from "@/engine/skills/bring-skills";
import { declareTools } from "@/engine/tools/declare-tools";
import { toolsForModel } from "@/engine/tools/for-model";
import { READ_OUTPUT } from "@/engine/tools/shape-output";
import { withUndoNotes } from "@/engine/undo/undo-notes";
import type { Notice } from "./chat-message";
import { type Entry, isRoundPart, isToolPart, toolCallsOf } from "./entry";
import { entriesOf, hasNotice, type Turn } from "./turn";

/** Enough of a turn to work out its next call, which can be done before the turn runs. */
export type TurnView<Context> = Pick<
  Turn<Context>,
  | "id"
  | "conversationId"
  | "history"
  | "summarised"
  | "brief"
  | "place"
  | "cause"
  | "staged"
  | "settings"
  | "engineState"
  | "lookup"
  | "redact"
  | "models"
  | "askedSlot"
  | "budget"
  | "tools"
  | "clock"
> & { journal: Pick<Turn["journal"], "parts"> };

export interface Draft extends Assembled {
  tools: LanguageModelV3FunctionTool[];
  maxOutputTokens: number;
  /** The prompt is within the model's window. */
  fits: boolean;
  ceiling: number | undefined;
  /** It holds less than the window would, since the limit for a turn or a day could never cover more. */
  tooDear?: boolean;
  /** What the turn had brought from memory gave way to the turn itself. */
  withoutMemory?: boolean;
  /** The earlier stages' work was shortened. */
  stagesClipped?: boolean;
}

/** Of a prompt's room, for the work of earlier stages. */
const MOST_FOR_STAGES = 0.5;

export const TOO_DEAR: Notice = {
  level: "hmmm",
  code: "context_too_dear",
  text: "Your spending limit for a turn or a day does not cover the whole of this conversation, so the model is sent less of it.",
};

/** Takes out half of what can be taken out. */
export const halfOf = ({ tokens, fixedTokens }: Draft) => Math.floor((tokens + fixedTokens) / 2);

export function routeOf<Context>(turn: TurnView<Context>, purpose: Parameters<typeof routeCall>[0]): Route {
  const { models, askedSlot, settings } = turn;
  const chosenSlot = guidanceOf(turn.journal.parts)?.choices?.model?.name;
  return routeCall(purpose, { models, askedSlot, chosenSlot, settings, budget: turn.budget() });
}

/** The route of the next round, without the slots that have failed in this turn. */
export function routeRound<Context>(turn: TurnView<Context>): Route {
  const { parts } = turn.journal;
  const simple =
    turn.settings.simpleSlot !== null && !parts.some(isToolPart) && isSimpleRequest(turn.history);
  const route = routeOf(turn, turn.cause === "agent" ? "background" : simple ? "simple" : "chat");
  const failed = parts
    .filter(isRoundPart)
    .flatMap(({ gaveWay, slot }) => (gaveWay === "fallback" ? slot : []));
  const [next, ...rest] = route.chain.filter(({ slot }) => !failed.includes(slot));
  return next ? { ...route, chain: [next, ...rest] } : route;
}

/** What no summary covers yet, ending with the answer in progress. */
export function unsummarised<Context>(turn: TurnView<Context>): Entry[] {
  const entries = withUndoNotes(entriesOf(turn), turn.brief.undoNotes);
  const throughId = turn.summarised.latest?.throughId;
  return entries.slice(entries.findIndex(({ id }) => id === throughId) + 1);
}

function fitToWindow<Context>(
  turn: TurnView<Context>,
  model: Model,
  files: ReadonlyMap<string, FileContent>,
  ceiling: number,
): Draft {
  const { settings } = turn;
  const traits = settings.traits ? turn.engineState.traits : undefined;
  const brief = { ...turn.brief, persona: settings.persona, traits, manner: mannerOf(settings) };
  const maxOutputTokens = outputLimit(model, settings.answerTokens);
  const usable = usableTokens(model, maxOutputTokens);
  const room = learnRoom(model, usable, turn.history, turn.journal.parts);
  const limit = Math.min(room.tokens, ceiling);
  const answer = turn.staged?.answer ?? turn.journal.parts;
  const stage = turn.staged?.stage ?? lastStageOf(answer);
  const briefing = stage && briefingFor(stage, { answer, history: turn.history }, limit * MOST_FOR_STAGES);
  const withEditor = afterMessage(unsummarised(turn), describeEditor(editorOf(turn.history)));
  const entries = withNote(afterMessage(withEditor, briefing?.text), answer);
  const forSkills = toolsForSkills(guidanceOf(answer)?.skills);
  const protectedTools = [
    ...turn.tools.flatMap((tool) => (tool.protected ? tool.name : [])),
    ...settings.protectedTools,
  ];

  const assemble = (brought: readonly Section[], alsoDeclared: { name: string }[]): Draft => {
    const tools = declareTools(toolsForModel(turn.tools, model), [
      ...toolCallsOf(entries),
      ...forSkills,
      ...alsoDeclared,
    ]);
    const assembled = assemblePrompt({
      ...systemOf(brief, turn.clock.today()),
      hasNote: Boolean(guidanceOf(answer)?.note),
      briefing: briefing?.text,
      tools,
      projectFiles: brief.project?.files ?? [],
      goals: goalsInPrompt(turn),
      summary: turn.summarised.latest,
      brought,
      entries,
      reader: { model, files, protectedTools },
      usableTokens: limit,
    });
    const toSummarise = Math.max(assembled.toSummarise, countNearBound(entries));
    const fits = assembled.tokens <= usable;
    const stagesClipped = briefing?.clipped;
    return { ...assembled, toSummarise, tools, maxOutputTokens, fits, ceiling: room.ceiling, stagesClipped };
  };
  const draftWith = (brought: readonly Section[]): Draft => {
    const draft = assemble(brought, []);
    const pointsToMore = draft.prunedTokens > 0 || draft.clipped;
    return pointsToMore && !draft.tools.some(({ name }) => name === READ_OUTPUT)
      ? assemble(brought, [{ name: READ_OUTPUT }])
      : draft;
  };

  const brought = broughtSections(turn);
  const draft = draftWith(brought);
  const overflows = draft.tokens > limit;
  // A tool's result can be paged through, so only the user's message outranks a skill that is being followed.
  const cutsMessage = draft.clipped && !turn.journal.parts.some(isToolPart);
  if (brought.length === 0 || !(overflows || cutsMessage)) return draft;
  const bare = draftWith([]);
  return overflows || !bare.clipped ? { ...bare, withoutMemory: true } : draft;
}

/**
 * What the next round would send to `model`. A history that no turn could pay for would end its conversation for
 * good, so it is cut to half the limit. The turn in hand is never shortened for money: that call is refused.
 */
export function draftRound<Context>(
  turn: TurnView<Context>,
  model: Model,
  files: ReadonlyMap<string, FileContent>,
  ceiling = Number.POSITIVE_INFINITY,
): Draft {
  const { conversationId } = turn;
  const isCovered = (draft: Draft, share: number) =>
    fitsShortLimit(turn.budget(), model, { ...draft, conversationId }, share);
  const whole = fitToWindow(turn, model, files, ceiling);
  // Once it has been cut, the other half has gone to summaries and earlier rounds.
  const wasCut = hasNotice(turn, TOO_DEAR.code);
  if (isCovered(whole, wasCut ? 0.5 : 1)) return whole;

  let draft = whole;
  do {
    const smaller = fitToWindow(turn, model, files, halfOf(draft));
    if (smaller.clipped || smaller.withoutMemory || smaller.tokens >= draft.tokens) break;
    draft = smaller;
  } while (!isCovered(draft, 0.5));
  return isCovered(draft, 1) ? { ...draft, tooDear: true } : whole;
}
