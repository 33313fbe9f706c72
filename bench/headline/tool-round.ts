import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chatTarget, modelTarget, saying, type Target, takeTurn } from "../client";
import { callCue } from "../cues";
import { firstTokenMs } from "../measures";
import { seenBy } from "../stage";
import { peerCell, type Scene } from "./peer";
import { ms, type Row, times } from "./table";

const SAMPLES = 200;
const WARM_UP = 200;
const NOTE = { path: "note.txt", content: "Buy oat milk and lentils." };
const READ = callCue("read_file", JSON.stringify({ path: NOTE.path }));

/** Both messages have the same words, or what an agent recalls for them would count as the tool's time. */
const withoutAndWith = (target: Target, cue: string) => [saying(target, `${cue}?`), saying(target, cue)];

/** How much later the first token comes when a tool is called first, less the model's time for its second call. */
export async function toolRoundRows({ model, floor, server, peer }: Scene): Promise<Row[]> {
  const bare = chatTarget(`${floor.url}/with-tool`);
  const a0p = chatTarget(server.url, server.ownerToken);
  writeFileSync(join(floor.folder, NOTE.path), NOTE.content);
  await takeTurn(saying(a0p, callCue("write_file", JSON.stringify(NOTE))));

  async function added(target: Target, cue: string) {
    const targets = [modelTarget(model.url), ...withoutAndWith(bare, READ), ...withoutAndWith(target, cue)];
    for (let turn = 0; turn < WARM_UP; turn++) for (const each of targets) await takeTurn(each);
    const [own = 0, bareAlone = 0, bareCalling = 0, alone = 0, calling = 0] = await firstTokenMs(
      targets,
      SAMPLES,
      1,
    );
    const [floorMs, measured] = [bareCalling - bareAlone - own, calling - alone - own];
    return { floorMs, measured, ratio: measured / floorMs };
  }

  const { floorMs, measured, ratio } = await added(a0p, READ);
  const { lastResult } = await seenBy(model);
  if (!lastResult.includes(NOTE.content)) throw new Error(`The tool did not read the file: ${lastResult}`);
  return [
    {
      measure: "Time added by a tool round",
      against: ms(floorMs),
      a0p: ms(measured),
      judged: { value: ratio, must: 5, aim: 3, show: times },
      peer: await peerCell(peer, async ({ target, tool }) => {
        const its = tool && (await added(target, callCue(...tool)));
        return its && `${ms(its.measured)}, ${times(its.ratio)}`;
      }),
    },
  ];
}
