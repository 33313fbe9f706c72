import { words } from "@/engine/pins/phrases";

const anyOf = (...phrases: string[]) => new RegExp(words(phrases.join("|")), "iu");

const I_AM = "(?:i['’]?m|i am)";
const I = "i(?: (?:really|much|always|usually|generally|also|strongly|do))?";
const STYLE =
  "(?:answers?|repl(?:y|ies)|responses?|explanations?|summaries|bullets?|bullet points|lists|tables|emojis?|" +
  "markdown|jargon|tone|units|examples)";

/** A sentence about its writer, by the seed that it belongs to. The first that matches holds. */
export const ABOUT_THE_USER: [index: number, keywords: RegExp][] = [
  [
    0,
    anyOf(
      `${I} prefer|my preference is|my preferred|^(?:please,? )?call me(?! (?:back|a|an|at|when|if|later|tomorrow|on|in))`,
      `${I} (?:like|love|hate|dislike|(?:don['’]?t|do not) like)(?! (?:that|this|your|the|those|these|it))[^.,;]{0,30} ${STYLE}`,
      // A bare "always" may be meant for its own conversation alone.
      "^(?:please,? )?remember(?: to|:|,) (?:always|never)|in (?:all|every) (?:our |future |my )?(?:conversation|chat)s?",
    ),
  ],
  [
    10,
    anyOf(
      `${I} (?:learn|understand|remember)[^.,;]{0,20} (?:best|better|by|from)|${I_AM} (?:learning|studying|new to|a beginner)`,
    ),
  ],
  [
    3,
    anyOf(`when i (?:say|write|ask|type)|i (?:tend to|often|usually) (?:write|ask|type|dictate|talk|speak)`),
  ],
  [
    9,
    anyOf(
      "(?:my|our) (?:\\p{L}+ )?(?:goal|aim|plan|objective|deadline|project)s?|i (?:plan|hope|aim|intend) to",
      `(?:${I_AM}|we['’]re|we are) (?:planning|training|saving|preparing|building|working (?:on|toward))`,
    ),
  ],
  [
    1,
    anyOf(
      `${I} (?:like|love|enjoy)(?! (?:that|this|your|it|those|these))|${I_AM} (?:interested in|into)|my (?:hobby|favou?rite)`,
    ),
  ],
  [
    8,
    anyOf(
      "(?:my|our) (?:name|birthday|wife|husband|partner|(?:girl|boy)?friend|son|daughter|kid|child(?:ren)?|mother|father)s?",
      "(?:my|our) (?:mum|mom|dad|parent|sister|brother|family|boss|manager|colleague|team|job|home|dog|cat)s?",
      `i (?:live|work (?:at|as|for|in)|grew up|moved|was born)|${I_AM} (?:an?(?! (?:bit|little))|from|married|allergic|vegan|vegetarian)`,
    ),
  ],
];

/** It holds for one conversation or one task, and so is no lasting preference. */
export const FOR_NOW = anyOf(
  "(?:this|the|our) (?:conversation|chat|session|thread)|this (?:time|one)|for now|today|here",
  "prefer (?:that|this|it|the (?:first|second|third|last|former|latter|other)|option)",
);

export const NAMES_TIW = anyOf("tiw|interdependen(?:ce|t) (?:web|way)");
export const NAMES_ERROR = anyOf(
  "\\p{L}*(?:error|exception)s?|bugs?|crash(?:es|ed|ing)?|fail(?:s|ed|ing|ure)?|broken|traceback|(?:not|n['’]t) work(?:ing)?",
);
export const ASKS_TO_EXPLAIN = anyOf(
  "explain|define|difference between|why|what (?:is|are|does)|how (?:does|do|to)",
);

export const QUESTION =
  /[?？؟]$|^(?:what|why|how|where|who|which|can|could|should|would|is|are|does|do (?:i|you|we))\b/i;

const SHORT = "(?=.{0,32}$)";
export const SMALL_TALK = new RegExp(
  `^${SHORT}\\P{L}*(?:${words(
    "hola|buen[oa]s|gracias|c[oó]mo est[aá]s|bonjour|salut|merci|[cç]a va|hallo|guten|danke|vielen dank|wie geht|" +
      "ciao|grazie|ol[aá]|obrigad[oa]|привет|спасибо|how(?:['’]s| is| are| was) (?:it|you|your|things)|talk to you|that (?:helps|helped|sounds)",
  )}|你好|您好|谢谢|謝謝|こんにちは|こんばんは|おはよう|ありがとう|안녕|감사|고마)`,
  "iu",
);
