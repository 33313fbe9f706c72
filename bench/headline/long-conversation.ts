import { randomUUID } from "node:crypto";
import { chatTarget, type Target, takeTurn } from "../client";
import { firstTokenThenRest, median } from "../measures";
import type { Scene } from "./peer";
import { ms, type Row, times } from "./table";

const CONVERSATIONS = 3;
const SAMPLED_TURNS = 20;

async function conversationOf(target: Target, turns: number): Promise<string> {
  const id = randomUUID();
  for (let turn = 0; turn < turns; turn++) await takeTurn(target, id);
  return id;
}

/** Median time to the first token in the 20 turns around each given turn. They take turns, so that noise falls on all alike. */
async function firstTokenAround(target: Target, turns: number[]): Promise<number[]> {
  const series = await Promise.all(
    turns.map(async (turn) => ({
      ids: await Promise.all(
        Array.from({ length: CONVERSATIONS }, () => conversationOf(target, turn - SAMPLED_TURNS / 2)),
      ),
      taken: [] as number[],
    })),
  );
  for (let sample = 0; sample < SAMPLED_TURNS * CONVERSATIONS; sample++) {
    for (const { ids, taken } of series)
      taken.push(await firstTokenThenRest(target, ids[sample % CONVERSATIONS]));
  }
  return series.map(({ taken }) => median(taken));
}

export async function longConversationRows({ server }: Scene): Promise<Row[]> {
  const [early = 0, late = 0] = await firstTokenAround(chatTarget(server.url, server.ownerToken), [20, 2000]);
  return [
    {
      measure: "First token at turn 2,000",
      against: `${ms(early)} at turn 20`,
      a0p: ms(late),
      judged: { value: late / early, must: 1.5, show: times },
    },
  ];
}
