import { SUBSYSTEMS } from "@/components/console/subsystems";
import { seededRandom } from "@/engine/random";
import { setSettings } from "@/tests/support/configure";
import type { TestServer } from "@/tests/support/server";
import { chatTarget, type Target } from "../client";
import { firstTokenMs } from "../measures";
import { addMember } from "../members";
import type { Scene } from "./peer";
import { ms, type Row } from "./table";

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

async function member(server: TestServer, settings: object): Promise<Target> {
  const { token } = await addMember(server);
  await setSettings(server, settings, token);
  return { ...chatTarget(server.url, token), nextWords: messages() };
}

const MEMORY_OFF = { recall: false, memoryInjection: false };

/** The median time to the first token of three users who send the same words: with all off, with the engine, and with memory too. */
export async function engineRows({ server }: Scene): Promise<Row[]> {
  const allOff = { ...Object.fromEntries(SUBSYSTEMS.map(({ name }) => [name, false])), edcmReadings: false };
  const users = [await member(server, allOff), await member(server, MEMORY_OFF), await member(server, {})];
  const [off = 0, on = 0, withMemory = 0] = await firstTokenMs(users, SAMPLES, TURNS);
  const show = (value: number) => `${value < 0 ? "−" : "+"} ${ms(Math.abs(value))}`;
  return [
    {
      measure: "First token with the engine on",
      against: `${ms(off)} with it off`,
      a0p: ms(on),
      judged: { value: on - off, must: 2, show },
    },
    {
      measure: "The same with recall and the seeds, where all matches",
      against: `${ms(on)} without`,
      a0p: ms(withMemory),
      judged: { value: withMemory - on, show },
    },
  ];
}
