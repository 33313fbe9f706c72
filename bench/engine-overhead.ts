import { SUBSYSTEMS } from "@/components/console/subsystems";
import { seededRandom } from "@/engine/random";
import { setSettings } from "@/tests/support/configure";
import type { TestServer } from "@/tests/support/server";
import { chatTarget, type Target } from "./client";
import { firstTokenMs } from "./measures";

const SAMPLES = 400;
/** More than the window that EDCM reads, so that it is full for most of them. */
const TURNS = 80;
const WORDS_EACH = 60;
const WORDS = (
  "the a of to and but if because should could we you this that which garden soil water light season plant seed " +
  "shade root leaf frost compost harvest border fence path stone grow move keep cover spring autumn early late"
).split(" ");

/** On one subject, and each with a few words of its own: a repeat would fire a directive. */
function messages(): () => string {
  const random = seededRandom("messages");
  const word = () =>
    random() < 0.15 ? random().toString(36).slice(2, 8) : WORDS[Math.floor(random() * WORDS.length)];
  return () => `${Array.from({ length: WORDS_EACH }, word).join(" ")}?`;
}

async function member(server: TestServer, email: string, settings: object): Promise<Target> {
  const { token } = await (await server.api("/api/admin/users", { json: { email } })).json();
  await setSettings(server, settings, token);
  return { ...chatTarget(server.url, token), nextWords: messages() };
}

const MEMORY_OFF = { recall: false, memoryInjection: false };

/** The median time to the first token of three users who send the same words: with all off, with the engine, and with memory too. */
export async function firstTokenByEngine(server: TestServer): Promise<number[]> {
  const allOff = { ...Object.fromEntries(SUBSYSTEMS.map(({ name }) => [name, false])), edcmReadings: false };
  const users = [
    await member(server, "off@example.test", allOff),
    await member(server, "on@example.test", MEMORY_OFF),
    await member(server, "memory@example.test", {}),
  ];
  return firstTokenMs(users, SAMPLES, TURNS);
}
