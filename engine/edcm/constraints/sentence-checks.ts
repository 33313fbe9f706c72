import { featureChecks } from "./feature-checks";
import { languageChecks } from "./language-checks";
import { lengthCheck } from "./length-checks";
import { toolChecks } from "./tool-checks";
import { wordChecks } from "./word-checks";
import { type Found, lifted } from "./wording";

const LIFTS_LENGTH =
  /\b(?:no|forget|ignore|drop|lift|never ?mind)\b[^,;]{0,20}\b(?:(?:word|length|character|sentence) (?:limit|cap|rule)|the limit)|\bas long as you (?:like|need|want)/i;
const LIFTS_ALL =
  /\b(?:forget|ignore|drop|never ?mind)\b[^,;]{0,20}\b(?:rules?|constraints?|instructions?|restrictions?)\b/i;

/** What one sentence asks of answers. `withQuotes` is the same sentence with its quotations left in. */
export function sentenceChecks(sentence: string, withQuotes: string): Found[] {
  if (LIFTS_LENGTH.test(sentence)) return [lifted("length")];
  if (LIFTS_ALL.test(sentence) && !/\b(?:don'?t|not|never(?! ?mind)|you)\b/i.test(sentence))
    return [lifted("*")];
  const length = lengthCheck(sentence);
  return [
    ...(length ? [{ topic: "length", check: length }] : []),
    ...featureChecks(sentence),
    ...languageChecks(sentence),
    ...wordChecks(sentence, withQuotes),
    ...toolChecks(sentence),
  ];
}
