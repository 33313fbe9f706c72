import { LANGUAGES, type Language } from "../text/language";
import { ENDS_CLAUSE, FORBIDS, type Found, lifted, MOST_IN_A_SENTENCE, PERMITS, PERMITTED } from "./wording";

const LANGUAGE = new RegExp(`\\b(${LANGUAGES.join("|")})\\b`, "gi");
const SPEAKS =
  /(?:\b(?:answer|repl(?:y|ie)|respon(?:d|se)|writ(?:e|ten)|speak|talk|continue|explain|say|translate|everything|switch|stick|back|said)s?\b[^,;]{0,40}\b(?:in|to|into)|\b(?:speak|use)|^\W{0,4}(?:only|in|only in))(?: only| plain| simple)? $/i;

export function languageChecks(sentence: string): Found[] {
  return [...sentence.matchAll(LANGUAGE)].slice(0, MOST_IN_A_SENTENCE).flatMap((match): Found[] => {
    const language = match[0].toLowerCase() as Language;
    const before = sentence.slice(0, match.index);
    const after = sentence.slice(match.index + match[0].length);
    if (PERMITS.test(before) || PERMITTED.test(after)) return [lifted("language")];
    const forbidden = FORBIDS.test(before);
    const alone = /^\W{0,4}$/.test(before) && /^,? (?:only|please)\b/i.test(after);
    const namesLanguage =
      ENDS_CLAUSE.test(after) || /^ (?:from|for|and|with|when|even|no|in|at|unless|now)\b/i.test(after);
    if (!namesLanguage || !(forbidden || alone || SPEAKS.test(before))) return [];
    return [{ topic: "language", check: { kind: "language", language, wanted: !forbidden } }];
  });
}
