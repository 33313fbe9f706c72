import { KNOWN_WORDS, wordList } from "./lexicon";

/** Frequent words that tell the languages of the Latin alphabet apart. */
const TELLING_WORDS = {
  french: `le la les un une des du de et est sont je tu vous nous il elle que qui pas ne pour dans avec sur ce cette cest
    au aux mais très bonjour merci oui où voici être votre`,
  spanish: `el la los las un una de del y es son yo tú usted que qué por para con en se su como cómo pero muy está hola
    gracias sí cuál dónde al lo aquí`,
  german: `der die das ein eine und ist sind ich du sie wir nicht mit für auf zu den dem von wie aber sehr auch hallo
    danke ja bitte es ihnen kann`,
  italian: `il lo la gli le un una di del della e è sono io che non per con come ma molto ciao grazie sì questo nel ecco`,
  portuguese: `o os um uma de da dos das e é são eu você que não por para com em como mas muito está olá obrigado sim na`,
  dutch: `de het een en zijn ik jij je wij niet met voor op van dat hoe maar zeer ook hallo bedankt ja naar`,
};

/** A script stands for every language that is written in it. Kana comes first, since Japanese also uses Han. */
const SCRIPTS = {
  japanese: /[\u3040-\u30ff]/,
  chinese: /[\u3400-\u9fff]/,
  korean: /[\uac00-\ud7af]/,
  russian: /[\u0400-\u04ff]/,
  greek: /[\u0370-\u03ff]/,
  arabic: /[\u0600-\u06ff]/,
  hebrew: /[\u0590-\u05ff]/,
  hindi: /[\u0900-\u097f]/,
  thai: /[\u0e00-\u0e7f]/,
};

export type Language = "english" | keyof typeof TELLING_WORDS | keyof typeof SCRIPTS;
export const LANGUAGES = ["english", ...Object.keys(TELLING_WORDS), ...Object.keys(SCRIPTS)] as Language[];

const TELLS = new Map<string, Language[]>();
for (const [language, words] of Object.entries(TELLING_WORDS))
  for (const word of wordList(words)) TELLS.set(word, [...(TELLS.get(word) ?? []), language as Language]);

const ENOUGH_WORDS = 30;
const LAST_LATIN_LETTER = 0x24f;
const isLatin = (word: string) => word.charCodeAt(0) <= LAST_LATIN_LETTER;

/** Most turns are, which spares them the vote. */
function isPlainlyEnglish(words: readonly string[]): boolean {
  let known = 0;
  for (const word of words)
    if (KNOWN_WORDS.has(word) && !TELLS.has(word) && ++known > words.length / 4) return true;
  return false;
}

/** `other` is none of those that are told apart. Undefined when the words are too few to say. */
export function guessLanguage(allWords: readonly string[]): Language | "other" | undefined {
  const words = allWords.slice(0, ENOUGH_WORDS);
  if (isPlainlyEnglish(words)) return "english";
  const foreign = words.filter((word) => !isLatin(word)).join("");
  const latin = words.filter(isLatin);
  if (foreign.length > 2 * latin.length) {
    const script = Object.entries(SCRIPTS).find(([, letters]) => letters.test(foreign));
    return (script?.[0] as Language | undefined) ?? "other";
  }

  const english = latin.filter((word) => KNOWN_WORDS.has(word)).length;
  const votes = new Map<Language, number>();
  for (const word of latin)
    for (const language of TELLS.get(word) ?? []) votes.set(language, (votes.get(language) ?? 0) + 1);
  const [best] = [...votes].sort((a, b) => b[1] - a[1]);
  if (best && best[1] > english && (best[1] > 1 || latin.length <= 3)) return best[0];
  if (english > 0 && english >= latin.length / 6) return "english";
  const accented = latin.some((word) => /[^\0-\x7f]/.test(word));
  return latin.length >= (accented ? 3 : 8) && (accented || english === 0) ? "other" : undefined;
}

export const isForeign = (language: ReturnType<typeof guessLanguage>) =>
  language !== undefined && language !== "english";

/** Its articles and pronouns name no topic either. */
export const isForeignFiller = (word: string) => word.length < 4 || TELLS.has(word);
