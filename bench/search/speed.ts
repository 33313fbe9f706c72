import type { TestServer } from "@/tests/support/server";
import { chatTarget, type Target } from "../client";
import { firstTokenMs, median } from "../measures";
import { createWriter } from "../words";
import { memberWith } from "./member";

const SIZES = [10_000, 100_000];
const SEARCHES = 400;
const WARM_UP = 100;
const TURNS = 200;
const MESSAGES_A_CONVERSATION = 20;

/** In a0p's plain import format. */
function corpusOf(messages: number) {
  const { text, between } = createWriter("corpus");
  return Array.from({ length: messages / MESSAGES_A_CONVERSATION }, (_, number) => ({
    title: `Conversation ${number}`,
    messages: Array.from({ length: MESSAGES_A_CONVERSATION }, (_, at) =>
      at % 2
        ? { role: "assistant", content: text(between(20, 100)) }
        : { role: "user", content: text(between(5, 35)) },
    ),
  }));
}

const met = (ratio: number, most: number) => [`≤ ${most} ×`, ratio <= most ? "yes" : "NO"];
const ms = (time: number) => `${time.toFixed(1)} ms`;

/** `direct` is the model alone, and `bare` the floor. */
export async function speedRows(server: TestServer, direct: Target, bare: Target): Promise<string[][]> {
  const users = [];
  for (const size of SIZES)
    users.push({ ...(await memberWith(server, corpusOf(size))), times: [] as number[] });

  const { phrase, between } = createWriter("queries");
  for (let done = 0; done < WARM_UP + SEARCHES; done++) {
    const query = phrase(between(2, 8));
    for (const { search, times } of users) {
      const startedAt = performance.now();
      await search(query);
      if (done >= WARM_UP) times.push(performance.now() - startedAt);
    }
  }
  const [small = 0, large = 0] = users.map(({ times }) => median(times));

  const recalling = {
    ...chatTarget(server.url, users.at(-1)?.token),
    nextWords: () => `${phrase(between(4, 12))}?`,
  };
  const [own = 0, floor = 0, a0p = 0] = await firstTokenMs([direct, bare, recalling], TURNS, 1);
  const ratio = (a0p - own) / (floor - own);
  return [
    [
      "Search over 100,000 messages, against 10,000",
      `${ms(large)} against ${ms(small)}: ${(large / small).toFixed(2)} ×`,
      ...met(large / small, 3),
    ],
    [
      "Time added before the first token, recalling from 100,000 messages",
      `${ms(a0p - own)} against the floor's ${ms(floor - own)}: ${ratio.toFixed(2)} ×`,
      ...met(ratio, 5),
    ],
  ];
}
