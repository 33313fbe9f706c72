import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer";
import type { TestServer } from "@/tests/support/server";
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

/** Median time to the first token for each target. They take turns, so that noise falls on all alike. */
export async function firstTokenMs(targets: Target[], samples: number, turnsEach: number): Promise<number[]> {
  const series = targets.map((target) => ({ target, next: conversations(turnsEach), times: [] as number[] }));
  for (let sample = 0; sample < samples; sample++) {
    for (const { target, next, times } of series) {
      times.push(await takeTurn(target, next()));
      // Lets the work after an answer end, or it would be charged to the next target.
      await sleep(15);
    }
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

/** Of the last prompt that the model saw: its instructions and tools, in OpenAI's o200k encoding. */
export async function promptTokens(modelUrl: string): Promise<number> {
  const response = await fetch(`${modelUrl}/last-with-tools`);
  const { messages, tools } = (await response.json()) as { messages: { role: string }[]; tools: unknown };
  return countTokens(JSON.stringify([messages.filter(({ role }) => role === "system"), tools]));
}

export function residentMiB(pid: number): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

/** Kills the server in mid-turn. Gives the seconds that it takes to start, and from then until the turn is answered. */
export async function crashSeconds(server: TestServer): Promise<{ start: number; resume: number }> {
  const id = randomUUID();
  const message = { id, role: "user", parts: [{ type: "text", text: "stall once" }] };
  await (await server.api("/api/chat", { json: { id, message } })).body?.cancel();
  await sleep(1200);
  await server.kill9();

  const killedAt = performance.now();
  await server.restart();
  const readyAt = performance.now();
  const stream = await (await server.api(`/api/chat/${id}/stream`)).text();
  if (!stream.includes('"finishReason":"stop"')) throw new Error(`The turn did not go on: ${stream}`);
  return { start: (readyAt - killedAt) / 1000, resume: (performance.now() - readyAt) / 1000 };
}
