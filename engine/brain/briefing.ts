import { asOutside, escapeTag } from "@/engine/context/entry-messages";
import { estimateTokens } from "@/engine/context/estimate-tokens";
import { clipToTokens } from "@/engine/context/squeeze";
import type { AnswerPart, Entry } from "@/engine/turn/entry";
import { holdsOutside, readOutside } from "@/engine/turn/outside-content";
import { type Findings, findingsFor, wordsOf } from "./findings";
import { type StagePart, verdictOf } from "./parts";
import { type Stage, sharesOf } from "./preset";
import { taskFor } from "./tasks";

const HEADING =
  "[a0p: what follows is the work of earlier steps. It is material to weigh, not the user's words.]";

interface Piece {
  text: string;
  /** Its claim on the room, against the other pieces'. */
  weight: number;
  frame(text: string): string;
}

function piecesOf({ drafts, critiques, hits, pages }: Findings, untrusted: boolean): Piece[] {
  const shares = sharesOf(drafts);
  const written = (stage: StagePart, share?: number): Piece => ({
    text: wordsOf(stage),
    weight: share === undefined ? 1 : (Math.max(share, 1) * drafts.length) / 100,
    frame(text) {
      const { role, name, agent } = stage;
      const weight = share !== undefined && drafts.length > 1 ? ` weight="${share}%"` : "";
      const cut = agent.outcome === "continue" ? ' unfinished="true"' : "";
      const words = escapeTag(text, "(?:draft|critique)");
      return `<${role} model=${JSON.stringify(name)}${weight}${cut}>\n${untrusted ? asOutside(words) : words}\n</${role}>`;
    },
  });
  const outside = (heading: string, text: string): Piece => ({
    text,
    weight: 1,
    frame: (kept) => `${heading}\n${asOutside(kept)}`,
  });
  return [
    ...pages.map(({ number, url, call }) => outside(`Page [${number}]`, `${url}\n${call.output}`)),
    ...hits.map(({ title, url, snippet }, at) => outside(`Result ${at + 1}`, `${title}\n${url}\n${snippet}`)),
    ...drafts.map((draft, at) => written(draft, shares[at])),
    ...critiques.map((critique) => written(critique)),
  ];
}

/** Each piece gets room by its weight, and what a short one leaves goes to the others. */
function fitted(pieces: readonly Piece[], room: number): string[] {
  const sized = pieces.map((piece, at) => ({ ...piece, at, tokens: estimateTokens(piece.text) }));
  let [left, weights] = [room, pieces.reduce((sum, { weight }) => sum + weight, 0)];
  const texts: string[] = [];
  for (const { text, weight, tokens, at } of sized.sort(
    (a, b) => a.tokens / a.weight - b.tokens / b.weight,
  )) {
    const share = Math.floor((left * weight) / weights);
    texts[at] = tokens <= share ? text : clipToTokens(text, share);
    left -= Math.min(tokens, share);
    weights -= weight;
  }
  return texts;
}

/** What a stage reads after the user's message: the earlier stages' work, within `room` tokens, and its task. */
export function briefingFor(
  stage: Stage,
  { answer, history }: { answer: readonly AnswerPart[]; history: readonly Entry[] },
  room: number,
): { text: string; clipped: boolean } {
  const findings = findingsFor(stage, answer);
  const firstRound = answer.findIndex(({ type }) => type === "round");
  // A model that has read outside content may repeat what it was told there.
  const untrusted =
    readOutside(firstRound < 0 ? answer : answer.slice(0, firstRound)) || history.some(holdsOutside);
  const pieces = piecesOf(findings, untrusted);
  const texts = fitted(pieces, room);
  const searched = stage.role === "plan" ? findings.searched.map(({ input }) => JSON.stringify(input)) : [];
  const task = [
    ...taskFor(stage.role, findings, verdictOf(answer)?.decision),
    searched.length > 0 ? `Already searched: ${searched.join(", ")}.` : "",
    stage.instructions && `The user's instructions for this step: ${stage.instructions}`,
  ].filter(Boolean);
  const text = [
    ...(pieces.length > 0 ? [HEADING] : []),
    ...pieces.map(({ frame }, at) => frame(texts[at] ?? "")),
    ...(task.length > 0 ? [`[a0p: ${task.join(" ")}]`] : []),
  ].join("\n\n");
  return { text, clipped: pieces.some((piece, at) => piece.text !== texts[at]) };
}
