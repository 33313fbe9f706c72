// `npm run bench:features` runs this too. Alone: `npx tsx bench/transcripts.ts`, after a build.
import { setTimeout as sleep } from "node:timers/promises";
import { importFile } from "@/tests/support/imports";
import { chatTarget, takeTurn } from "./client";
import { median } from "./measures";
import { residentMiB } from "./resident-memory";
import { startStage } from "./stage";
import { createWriter } from "./words";

const MESSAGES = Number(process.env.BENCH_SCAN_MESSAGES ?? 100_000);
const SOURCE = "/api/transcripts/sources/all";

const writer = createWriter("transcripts");
function conversationOf(length: number): string {
  const roles = Array.from({ length }, (_, at) => (at % 2 ? "assistant" : "user"));
  return JSON.stringify({
    messages: roles.map((role) => ({ role, content: writer.message(role).slice(0, 600) })),
  });
}

const { server, stop } = await startStage();
try {
  // A tenth of the messages are one conversation.
  const lengths = [MESSAGES / 10, ...Array<number>((MESSAGES * 0.9) / 20).fill(20)];
  await importFile(server, "chats.jsonl", lengths.map(conversationOf).join("\n"));
  const chat = chatTarget(server.url, server.ownerToken);
  async function firstTokensWhile(goesOn: (turns: number) => Promise<boolean>) {
    const times: number[] = [];
    for (; await goesOn(times.length); await sleep(100)) times.push(await takeTurn(chat));
    return `median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;
  }
  await takeTurn(chat);
  const idle = await firstTokensWhile(async (turns) => turns < 20);

  const [startedAt, idleMiB] = [performance.now(), await residentMiB(server.pid)];
  let peakMiB = idleMiB;
  await server.api(`${SOURCE}/scan`, { method: "POST" });
  const busy = await firstTokensWhile(async () => {
    peakMiB = Math.max(peakMiB, await residentMiB(server.pid));
    return (await (await server.api(SOURCE)).json()).scan.status === "running";
  });
  const seconds = (performance.now() - startedAt) / 1000;
  const { turns } = await (await server.api(`${SOURCE}/report`)).json();
  if (turns !== MESSAGES) throw new Error(`${turns} of ${MESSAGES} messages were scanned.`);
  console.log(
    `Scanning ${turns} messages: ${seconds.toFixed(0)} s, and + ${(peakMiB - idleMiB).toFixed(0)} MiB`,
  );
  console.log(`First token before: ${idle}. Meanwhile: ${busy}`);
} finally {
  await stop();
}
