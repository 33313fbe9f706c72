import { guidanceOf } from "@/engine/guidance/guidance";
import { type Line, type Seed, summaryOf } from "@/engine/seeds/seed";
import type { SeedsOfAnswer } from "@/engine/seeds/seeds-of-answer";
import type { AnswerPart } from "@/engine/turn/entry";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readMemory } from "./memory";

export async function seedsOfAnswer(
  user: UserRuntime,
  conversationId: string,
  answer: { id: string; parts: readonly AnswerPart[] },
): Promise<SeedsOfAnswer> {
  await catchUp(user);
  const { seeds } = await readMemory(user);
  const injected = guidanceOf(answer.parts)?.seeds?.injected ?? [];
  const told = injected
    .filter(({ lines }) => lines.length > 0)
    .map(({ index, share, lines: ids }) => {
      const seed = seeds[index] as Seed;
      const lines = seed.lines.filter(({ id }) => ids.includes(id));
      return { index, label: seed.label, share, lines, text: summaryOf(lines) };
    });
  const isFromIt = ({ sources }: Line) =>
    sources.some((source) => source.conversationId === conversationId && source.answerId === answer.id);
  const [saved] = seeds.flatMap(({ index, label, lines, original }) => {
    const line = [...lines, ...original].find(isFromIt);
    return line ? { index, label, line } : [];
  });
  return { told, saved };
}
