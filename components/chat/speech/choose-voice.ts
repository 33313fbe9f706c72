type Voice = Pick<SpeechSynthesisVoice, "lang" | "localService" | "default">;

/** The script of a language, as ISO 15924 and Unicode both name it. */
const LETTERS: Record<string, string> = {
  Jpan: "\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hani}",
  Kore: "\\p{sc=Hang}",
  Hans: "\\p{sc=Hani}",
  Hant: "\\p{sc=Hani}",
};

const tagOf = ({ lang }: Voice) => lang.replaceAll("_", "-").toLowerCase();
const languageOf = (tag: string) => tag.split("-")[0];

/** The share of the letters that are in the language's script, to the nearest third. */
function legibility(letters: string, tag: string): number {
  try {
    const { script = "Latn" } = new Intl.Locale(tag).maximize();
    const own = letters.match(new RegExp(`[${LETTERS[script] ?? `\\p{sc=${script}}`}]`, "gu")) ?? [];
    const lacksKana = script === "Jpan" && !/[\p{sc=Hira}\p{sc=Kana}]/u.test(letters);
    return lacksKana ? 0 : Math.round((3 * own.length) / Math.max(1, letters.length));
  } catch {
    return 0;
  }
}

/** One that can read the text's script, then in the user's language, then one that works on the device. */
export function chooseVoice<V extends Voice>(voices: V[], text: string, language: string): V | undefined {
  const letters = text.slice(0, 1000).replace(/\P{L}/gu, "");
  const wanted = language.toLowerCase();
  const merit = (voice: V) =>
    [
      legibility(letters, tagOf(voice)),
      languageOf(tagOf(voice)) === languageOf(wanted),
      voice.localService,
      voice.default,
      tagOf(voice) === wanted,
    ].reduce<number>((sum, point) => sum * 2 + Number(point), 0);
  return voices.map((voice) => ({ voice, merit: merit(voice) })).sort((a, b) => b.merit - a.merit)[0]?.voice;
}
