import { sliceWhole } from "@/engine/text/clip";

/** About a paragraph: enough to make sense alone, and little enough for several to be recalled at once. */
export const PASSAGE_CHARS = 900;

/** From the best place to cut to the worst. */
const BREAKS = [/\n\s*\n/g, /\n|[.!?]\s|[。！？]/g, /[\s、，]/g];

function firstPassage(text: string): string {
  const most = sliceWhole(text, 0, PASSAGE_CHARS);
  if (most.length === text.length) return text;
  for (const pattern of BREAKS) {
    const last = [...most.matchAll(pattern)].at(-1);
    if (last && last.index > PASSAGE_CHARS / 3) return most.slice(0, last.index + last[0].length);
  }
  return most;
}

/** A message in the pieces that are indexed. None is blank. */
export function splitPassages(text: string): string[] {
  const passages: string[] = [];
  for (let rest = text.trim(); rest; ) {
    const passage = firstPassage(rest);
    passages.push(passage.trimEnd());
    rest = rest.slice(passage.length).trimStart();
  }
  return passages;
}
