import { setTimeout as sleep } from "node:timers/promises";
import { chatTarget, completionsTarget, modelTarget, type Target } from "../client";
import { firstTokenMs } from "../measures";
import { peerCell, type Scene } from "./peer";
import { ms, type Row, times } from "./table";

const SAMPLES = 200;

export async function firstTokenRows({ model, floor, server, peer }: Scene): Promise<Row[]> {
  async function added(target: Target, turns: number) {
    await sleep(1000);
    const targets = [modelTarget(model.url), chatTarget(floor.url), target];
    const [own = 0, bare = 0, measured = 0] = await firstTokenMs(targets, SAMPLES, turns);
    return { bare: bare - own, measured: measured - own, ratio: (measured - own) / (bare - own) };
  }
  async function row(shape: string, target: Target, turns: number): Promise<Row> {
    const { bare, measured, ratio } = await added(target, turns);
    return {
      measure: `Time added before the first token, ${shape}`,
      against: ms(bare),
      a0p: ms(measured),
      judged: { value: ratio, must: 5, aim: 2.5, show: times },
    };
  }

  const chat = chatTarget(server.url, server.ownerToken);
  return [
    await row("new conversations", chat, 1),
    await row("conversations of 20 turns", chat, 20),
    {
      ...(await row(
        "OpenAI-compatible route",
        completionsTarget(`${server.url}/v1`, "a0p", server.ownerToken),
        1,
      )),
      peer: await peerCell(peer, async ({ target }) => {
        const { measured, ratio } = await added(target, 1);
        return `${ms(measured)}, ${times(ratio)}`;
      }),
    },
  ];
}
