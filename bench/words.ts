import { seededRandom } from "@/engine/random";

/** English's commonest words lead the list, as they lead any English text. The rest are made of syllables. */
const COMMON =
  `the of and to a in is that it for you with on as this be are or can your not by from have at if an will
  but which more we use one when there also each other about would how what these some so all time`.split(
    /\s+/,
  );
const ONSETS = "b c d f g h j k l m n p r s t v w z br ch cl dr fl gr pl sh st tr".split(" ");
const RIMES = "a e i o u an en in on ar or el ul et at om".split(" ");
const SYLLABLES = ONSETS.flatMap((onset) => RIMES.map((rime) => onset + rime));

const VOCABULARY = 200_000;

/** The word at this place in the order of frequency, from 0. Rarer words are longer. */
function wordAt(rank: number): string {
  const { length } = SYLLABLES;
  let word = "";
  for (let rest = rank + length - COMMON.length; rest > 0; rest = Math.floor(rest / length))
    word += SYLLABLES[(rest * 37 + word.length) % length];
  return COMMON[rank] ?? word;
}

/** Text that the seed decides, with words as frequent as Zipf's law has them: the n-th is 1/n as common as the first. */
export function createWriter(seed: string) {
  const random = seededRandom(seed);
  const words = Array.from({ length: VOCABULARY }, (_, rank) => wordAt(rank));
  const word = () => words[Math.floor((VOCABULARY + 1) ** random()) - 1] ?? "";
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
  const phrase = (count: number) => Array.from({ length: count }, word).join(" ");

  function text(count: number): string {
    const sentences: string[] = [];
    for (let left = count, length = 0; left > 0; left -= length) {
      length = Math.min(left, between(5, 24));
      const sentence = phrase(length);
      sentences.push(
        `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.${random() < 0.25 ? "\n\n" : " "}`,
      );
    }
    return sentences.join("").trimEnd();
  }

  /** A user writes a few lines, and an answer is a few paragraphs. */
  const message = (role: "user" | "assistant") => text(role === "user" ? between(5, 60) : between(40, 450));

  /** An exchange for each turn. */
  const messages = (turns: number) =>
    Array.from({ length: turns * 2 }, (_, at) => {
      const role = at % 2 === 0 ? ("user" as const) : ("assistant" as const);
      return { role, content: message(role) };
    });

  return { random, between, word, phrase, text, message, messages };
}

export type Writer = ReturnType<typeof createWriter>;
