import { seededRandom } from "@/engine/random";

const VOCABULARY = 50_000;
const MESSAGES_A_CONVERSATION = 20;
const SYLLABLES = [..."bdfgklmnprtvz"].flatMap((consonant) => [..."aiou"].map((vowel) => consonant + vowel));

function wordOf(rank: number): string {
  let word = "";
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return word;
}

/** Made-up words, as common as Zipf's law has them. None is a stop word, so the commonest stands in most messages. */
export function zipfWords(seed: string) {
  const random = seededRandom(seed);
  const word = () => wordOf(Math.floor(VOCABULARY ** random()) - 1);
  return (least: number, most: number) =>
    Array.from({ length: least + Math.floor(random() * (most - least + 1)) }, word).join(" ");
}

/** In a0p's plain import format. */
export function corpusOf(messages: number) {
  const words = zipfWords("corpus");
  return Array.from({ length: messages / MESSAGES_A_CONVERSATION }, (_, number) => ({
    title: `Conversation ${number}`,
    messages: Array.from({ length: MESSAGES_A_CONVERSATION }, (_, at) =>
      at % 2 ? { role: "assistant", content: words(20, 100) } : { role: "user", content: words(5, 35) },
    ),
  }));
}
