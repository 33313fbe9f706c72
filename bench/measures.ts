import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Target, takeTurn } from "./client";

export const median = (values: number[]) =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Gives the same conversation id `turns` times, then a new one. */
function conversations(turns: number): () => string {
  let id = "";
  let taken = 0;
  return () => {
    if (taken++ % turns === 0) id = randomUUID();
    return id;
  };
}

/** The rest lets the work after an answer end, or it would be charged to the next turn. */
export async function firstTokenThenRest(target: Target, conversationId?: string): Promise<number> {
  const time = await takeTurn(target, conversationId);
  await sleep(15);
  return time;
}

/** Median time to the first token for each target. They take turns, so that noise falls on all alike. */
export async function firstTokenMs(targets: Target[], samples: number, turnsEach: number): Promise<number[]> {
  const series = targets.map((target) => ({ target, next: conversations(turnsEach), times: [] as number[] }));
  for (let sample = 0; sample < samples; sample++) {
    for (const { target, next, times } of series) times.push(await firstTokenThenRest(target, next()));
  }
  return series.map(({ times }) => median(times));
}

export async function turnsPerSecond(
  target: Target,
  clients: number,
  seconds: number,
  turnsEach: number,
): Promise<number> {
  const startedAt = performance.now();
  let turns = 0;
  async function client() {
    for (const next = conversations(turnsEach); performance.now() - startedAt < seconds * 1000; turns++) {
      await takeTurn(target, next());
    }
  }
  await Promise.all(Array.from({ length: clients }, client));
  return turns / ((performance.now() - startedAt) / 1000);
}
