import { sliceWhole } from "@/engine/text/clip";
import { readOutputCall } from "@/engine/tools/shape-output";
import type { AnswerPart, UserPart } from "@/engine/turn/entry";
import { type Block, type Exchange, toBlock, tokensOf } from "./blocks";
import type { Reader } from "./entry-messages";
import { estimateTokens } from "./estimate-tokens";

const SMALLEST_PIECE = 120;

/** Keeps the start and the end of a text, within about `most` tokens. */
export function clipToTokens(text: string, most: number, how = ""): string {
  const marker = `\n[Some is left out here to make room.${how && ` To read it all: ${how}`}]\n`;
  let clipped = text;
  let kept = text.length;
  for (let tokens = estimateTokens(text); tokens > most && kept > 0; tokens = estimateTokens(clipped)) {
    kept = Math.floor(kept * Math.min(most / tokens, 0.9));
    const head = Math.floor(kept * 0.7);
    clipped = sliceWhole(text, 0, head) + marker + sliceWhole(text, text.length - (kept - head));
  }
  return clipped;
}

function clipAnswerPart(part: AnswerPart, most: number): AnswerPart[] {
  if (part.type === "text") {
    const text = clipToTokens(part.text, most);
    return [text === part.text ? part : { type: "text", text }];
  }
  // Signed reasoning goes back whole or not at all.
  if (part.type === "reasoning") return estimateTokens(part.text) > most ? [] : [part];
  if (part.type !== "tool") return [part];
  const input = estimateTokens(JSON.stringify(part.input)) > most ? { leftOut: part.summary } : part.input;
  return [
    {
      ...part,
      input,
      output: part.output && clipToTokens(part.output, most, readOutputCall({ id: part.callId })),
    },
  ];
}

function clipBlock({ entry }: Block, most: number, reader: Reader): Block {
  if (entry.role === "assistant")
    return toBlock({ ...entry, parts: entry.parts.flatMap((part) => clipAnswerPart(part, most)) }, reader);
  const parts = entry.parts.map(
    (part): UserPart =>
      part.type === "text"
        ? { ...part, text: clipToTokens(part.text, most, readOutputCall({ id: entry.id })) }
        : part,
  );
  const fits = (part: UserPart) => toBlock({ ...entry, parts: [part] }, reader).tokens <= most;
  const shown = parts.flatMap((part) => (part.type === "file" && fits(part) ? part.attachmentId : []));
  const files = new Map([...reader.files].filter(([id]) => shown.includes(id)));
  return toBlock({ ...entry, parts }, { ...reader, files });
}

/** Shortens the largest pieces first, until the blocks fit or every piece is small. */
export function clipBlocks(blocks: readonly Block[], room: number, reader: Reader): readonly Block[] {
  let clipped = blocks;
  for (let most = room; tokensOf(clipped) > room; most = Math.floor(most * 0.8)) {
    clipped = blocks.map((block) => clipBlock(block, Math.max(most, SMALLEST_PIECE), reader));
    if (most <= SMALLEST_PIECE) break;
  }
  return clipped;
}

/** The last resort, for one exchange that is too long on its own. Its question and its newest round stay. */
export function squeeze(exchange: Exchange, room: number, reader: Reader): Exchange {
  const kept = [...exchange];
  const smallest = kept.map((block) => clipBlock(block, SMALLEST_PIECE, reader));
  // Half the room is left for the largest pieces to be more than stubs.
  while (kept.length > 2 && tokensOf(smallest) > room / 2) {
    kept.splice(1, 1);
    smallest.splice(1, 1);
  }
  return [...clipBlocks(kept, room, reader)];
}
