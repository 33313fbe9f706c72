import { setTimeout as sleep } from "node:timers/promises";
import { chatTarget, saying, type Target, takeTurn } from "../client";
import { DRIP } from "../cues";
import { addMember } from "../members";
import { residentMiB } from "../resident-memory";
import { peerCell, type Scene } from "./peer";
import { mib, type Row } from "./table";

const REST_MS = 5000;
/** V8 gives memory back only after it has been idle for a while. */
const LONG_REST_MS = 45_000;
const STREAMS = 200;
/** A user has at most 32 turns running. */
const USERS = 10;
const OPEN_WITHIN_MS = 60_000;
const HELD_SAMPLES = 40;

const idle = (value: number) => ({ value, must: 250, aim: 150, show: mib });

export async function idleRows({ floor, server, peer }: Scene): Promise<Row[]> {
  await takeTurn(chatTarget(floor.url));
  await takeTurn(chatTarget(server.url, server.ownerToken));
  await (await server.api("/")).text();
  const rowAfter = async (restedMs: number): Promise<Row> => ({
    measure: `Memory idle, ${restedMs / 1000} s after a page and a turn`,
    against: mib(await residentMiB(floor.pid)),
    judged: idle(await residentMiB(server.pid)),
    peer: await peerCell(peer, async ({ pid }) => (pid ? mib(await residentMiB(pid)) : undefined)),
  });
  await sleep(REST_MS);
  const soon = await rowAfter(REST_MS);
  await sleep(LONG_REST_MS - REST_MS);
  return [soon, await rowAfter(LONG_REST_MS)];
}

export async function restedRows({ server }: Scene): Promise<Row[]> {
  // Ten minutes after a chat the heartbeat runs this by itself, which loads the job runner.
  const started = await server.api("/api/heartbeat/tasks/transcript_search/run", { json: {} });
  const { runId } = await started.json();
  while ((await (await server.api(`/api/runs/${runId}`)).json()).endedAt === null) await sleep(100);
  await sleep(REST_MS);
  const measure = `Memory idle, ${REST_MS / 1000} s after all that load and a background job`;
  return [{ measure, judged: idle(await residentMiB(server.pid)) }];
}

/** The most memory in ten seconds, during which every stream is open and brings five words a second. */
async function peakWithStreams(modelUrl: string, pid: number, targets: Target[]): Promise<number> {
  let open = 0;
  const turns = Promise.allSettled(
    Array.from({ length: STREAMS / targets.length }, () =>
      targets.map((target) => takeTurn(saying(target, DRIP), undefined, () => open++)),
    ).flat(),
  );
  for (const deadline = Date.now() + OPEN_WITHIN_MS; open < STREAMS && Date.now() < deadline; )
    await sleep(50);
  const opened = open;
  let peak = 0;
  for (let sample = 0; sample < HELD_SAMPLES; sample++, await sleep(250))
    peak = Math.max(peak, await residentMiB(pid));

  // A turn that was queued, or the call for a title, begins to drip only now.
  const ender = setInterval(() => void fetch(`${modelUrl}/end-drips`), 100);
  const failed = (await turns).find((turn) => turn.status === "rejected");
  await sleep(3000);
  clearInterval(ender);
  if (opened < STREAMS) throw new Error(`Only ${opened} of ${STREAMS} streams were open at once.`);
  if (failed) throw failed.reason;
  return peak;
}

export async function openStreamRows({ model, floor, server, peer }: Scene): Promise<Row[]> {
  const members = await Promise.all(Array.from({ length: USERS }, () => addMember(server)));
  const targets = members.map(({ token }) => chatTarget(server.url, token));
  return [
    {
      measure: `Memory with ${STREAMS} open streams`,
      against: mib(await peakWithStreams(model.url, floor.pid, [chatTarget(floor.url)])),
      judged: {
        value: await peakWithStreams(model.url, server.pid, targets),
        must: 500,
        aim: 300,
        show: mib,
      },
      peer: await peerCell(peer, async ({ pid, target }) =>
        pid ? mib(await peakWithStreams(model.url, pid, [target])) : undefined,
      ),
    },
  ];
}
