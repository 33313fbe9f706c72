import { setTimeout as sleep } from "node:timers/promises";
import { chatTarget, type Target } from "../client";
import { median, turnsPerSecond } from "../measures";
import { untilSettled } from "../settled";
import { peerCell, type Scene } from "./peer";
import { type Row, times } from "./table";

export const CLIENTS = 20;
const ROUNDS = 3;
const SECONDS = 4;

export async function throughputRows({ floor, server, peer }: Scene): Promise<Row[]> {
  async function rates(target: Target, turns: number) {
    const [bareRates, ownRates]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      bareRates.push(await turnsPerSecond(chatTarget(floor.url), CLIENTS, SECONDS, turns));
      ownRates.push(await turnsPerSecond(target, CLIENTS, SECONDS, turns));
      // What a0p does behind its answers must not slow the floor's next round.
      await sleep(500);
      await untilSettled(server.databaseUrl);
    }
    return { bare: median(bareRates), own: median(ownRates) };
  }
  async function row(shape: string, turns: number): Promise<Row> {
    const { bare, own } = await rates(chatTarget(server.url, server.ownerToken), turns);
    return {
      measure: `Turns a second, ${CLIENTS} clients, ${shape}`,
      against: bare.toFixed(0),
      a0p: own.toFixed(0),
      judged: { value: own / bare, must: 1 / 6, aim: 1 / 3, atLeast: true, show: times },
    };
  }

  return [
    {
      ...(await row("new conversations", 1)),
      peer: await peerCell(peer, async ({ target }) => {
        const { bare, own } = await rates(target, 1);
        return `${own.toFixed(0)}, ${times(own / bare)}`;
      }),
    },
    await row("conversations of 20 turns", 20),
  ];
}
