import { withLines } from "@/engine/seeds/lines";
import { type Line, roomOf, type Seed, summaryOf } from "@/engine/seeds/seed";
import { clipLine } from "@/engine/text/clip";
import type { Discovery } from "./discovery";

const [TOPICS, TIW, RESEARCH, META_LEARNING] = [1, 6, 7, 10];
const LINE_CHARS = 160;
const PREFIX = "found-";

export const lineIdOf = (discoveryId: string) => PREFIX + discoveryId;

function seedsFor({ source, title, summary }: Discovery): number[] {
  const onTiw = /\bTIW\b|interdependen/i.test(`${title} ${summary}`);
  if (source === "github_search") return [RESEARCH, TOPICS, ...(onTiw ? [TIW] : [])];
  return source === "ai_social_search" ? [RESEARCH, META_LEARNING] : [RESEARCH];
}

/** A finding takes the place of older findings only, and so never pushes out what the user said. */
function withFinding(seed: Seed, line: Line): Seed {
  if (!seed.enabled || seed.pinned || seed.tampered) return seed;
  const lines = [...seed.lines, line];
  while (summaryOf(lines).length > roomOf(seed)) {
    const oldest = lines.findIndex(({ id }) => id.startsWith(PREFIX));
    if (lines[oldest] === line) return seed;
    lines.splice(oldest, 1);
  }
  return withLines(seed, lines);
}

export function withDiscovery(seeds: readonly Seed[], discovery: Discovery, at: number): readonly Seed[] {
  const { id, title, summary, url, aboutId } = discovery;
  const line: Line = {
    id: lineIdOf(id),
    text: clipLine(`Found: ${title}. ${summary}`, LINE_CHARS),
    at,
    sources: aboutId ? [{ conversationId: aboutId, messageId: "", answerId: "" }] : [],
    untrusted: url !== null || undefined,
  };
  const fed = seedsFor(discovery);
  return seeds.map((seed) => (fed.includes(seed.index) ? withFinding(seed, line) : seed));
}
