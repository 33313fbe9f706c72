import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Target, takeTurn } from "./client";
import { median } from "./measures";

const CONVERSATIONS = 3;
const SAMPLED_TURNS = 20;

async function conversationOf(target: Target, turns: number): Promise<string> {
  const id = randomUUID();
  for (let turn = 0; turn < turns; turn++) await takeTurn(target, id);
  return id;
}

/** Median time to the first token in the 20 turns around each given turn. They take turns, so that noise falls on all alike. */
export async function firstTokenAround(target: Target, turns: number[]): Promise<number[]> {
  const series = await Promise.all(
    turns.map(async (turn) => ({
      ids: await Promise.all(
        Array.from({ length: CONVERSATIONS }, () => conversationOf(target, turn - SAMPLED_TURNS / 2)),
      ),
      times: [] as number[],
    })),
  );
  for (let sample = 0; sample < SAMPLED_TURNS * CONVERSATIONS; sample++) {
    for (const { ids, times } of series) {
      await sleep(15);
      times.push(await takeTurn(target, ids[sample % CONVERSATIONS]));
    }
  }
  return series.map(({ times }) => median(times));
}
