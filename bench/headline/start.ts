import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { chatTarget } from "../client";
import { STALL } from "../cues";
import { median } from "../measures";
import type { Scene } from "./peer";
import { type Row, seconds } from "./table";

const STARTS = 5;

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export async function startRows({ server }: Scene): Promise<Row[]> {
  const starts: number[] = [];
  for (let start = 0; start < STARTS; start++) {
    await server.shutDown();
    starts.push(await secondsFor(server.restart));
  }

  const id = randomUUID();
  await (await server.api("/api/chat", { json: chatTarget(server.url).body(STALL, id) })).body?.cancel();
  await sleep(1200);
  await server.kill9();
  const answered = await secondsFor(async () => {
    await server.restart();
    const stream = await (await server.api(`/api/chat/${id}/stream`)).text();
    if (!stream.includes('"finishReason":"stop"')) throw new Error(`The turn did not go on: ${stream}`);
  });
  return [
    {
      measure: "Start when built, with its PostgreSQL",
      judged: { value: median(starts), must: 3, aim: 1.5, show: seconds },
    },
    {
      measure: "From `kill -9` until the interrupted turn is answered",
      judged: { value: answered, show: seconds },
    },
  ];
}
