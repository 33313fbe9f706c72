/** English phrases by what they show. Every repetition in them is bounded, so none can run away on a long text. */

const anyOf = (...phrases: string[]) => new RegExp(`\\b(?:${phrases.join("|")})\\b`, "i");
const opensWith = (...phrases: string[]) => new RegExp(`^\\W{0,6}(?:${phrases.join("|")})\\b`, "i");

/** After "do", "did" and the like, with or without the apostrophe. */
const NOT = "(?: ?n[' ]?t| not)";
const IS = "(?:'?s| is| was)";
const YOU_ARE = "you(?:'?re| are| were)";
const QUITE = "(?:(?:still|just|also|all|simply|completely|totally|plain|clearly) )?";

export const CORRECTS = anyOf(
  `(?:that|this|it|your answer)${IS} ${QUITE}(?:wrong|incorrect|false|untrue|nonsense|not (?:right|correct|true|it|an answer|helpful))`,
  `(?:that|this|it) is${NOT} (?:right|correct|true)`,
  `${YOU_ARE} ${QUITE}(?:wrong|mistaken|confused|not (?:listening|answering|making)|repeating|contradicting|ignoring)`,
  "(?:not|isn'?t) (?:what|the one) i(?:'m| am| was)? (?:ask|mean|want|said|need)\\w{0,3}",
  "i(?:'ve| have)? (?:already|just) (?:told|said|asked|tried|explained)|i told you|no,? i (?:said|meant|asked|want(?:ed)?)",
  `i (?:did${NOT}|never) (?:ask|say|said|asked)|i asked (?:you|for|about|what|how|why|when|where)`,
  "you (?:just|already) (?:said|told|gave)|(?:but|earlier|before|first|no),? you (?:said|told)|you said [^.?!\\n]{1,40} (?:before|earlier)|you(?:r \\w{1,12})? (?:just )?contradict\\w{0,3}|(?:that|this) contradicts",
  `you (?:still )?(?:(?:did|have|do)${NOT}|never) (?:answer|listen|read|fix|understand|get it|follow)\\w{0,2}`,
  "you (?:misunderstood|misread|ignored|forgot|missed|broke|got (?:it|that) wrong|keep (?:contradicting|saying|giving|repeating|changing|ignoring|getting|making))",
  `still (?:wrong|incorrect|broken|fail(?:s|ing)|crash(?:es|ing)|the same|not (?:right|working|fixed|correct|it)|(?:does|is)${NOT})`,
  `(?:that|this|it) (?:did|does)${NOT} (?:work|help|fix|answer|make (?:any )?sense)`,
  "same (?:error|mistake|wrong)|(?:wrong|failed|incorrect) again|makes no sense|in circles",
  "for the (?:second|third|fourth|last|\\w{2,8}th) time[,:]? (?:i|what|how|where|when|no|please)|how many times (?:do|must|have) i|answer (?:my|the) question",
);
export const SAYS_WRONG =
  /^\W{0,6}(?:no[,.!]? )?(?:wrong|incorrect|not (?:true|right|correct|that))(?:[,.!:;]|\s{0,3}$)/i;
/** A correction, unless it answers a question. */
export const SAYS_NO =
  /^\W{0,6}(?:no|nope)(?:[,.!]|\s{0,3}$)(?! ?(?:thank|worries|problem|that'?s (?:all|fine|ok)))/i;

export const RETRACTS = anyOf(
  "i was (?:wrong|mistaken|incorrect)|my (?:mistake|bad|error|apologies)|i (?:misspoke|misread|misunderstood|stand corrected)",
  "i made (?:a mistake|an error)|i apologi[sz]e|apologies|sorry(?:,? (?:i meant|actually|it'?s|it is)| (?:for|about) (?:the|that|my))",
  "i take (?:that|it) back|let me correct|scratch that|(?:ignore|disregard) (?:what i|my (?:last|previous))|correction(?=:)",
  "(?:actually|wait),? no|no,? wait",
);
/** A retraction, when it follows a correction. */
export const CONCEDES = opensWith(
  "(?:oh,? |ah,? )?(?:sorry|oops|actually|good catch)",
  `${YOU_ARE} (?:\\w{1,10} )?(?:right|correct)`,
);

export const EVADES = anyOf(
  `i (?:really |still )?do${NOT} (?:know|understand|follow|get (?:it|that))|no idea|not sure (?:what|i)`,
  "i(?: can[' ]?t| cannot| can not|(?:'m| am) (?:unable|not able) to) (?:answer|help|say|tell|assist)",
  "(?:could|can) you (?:please )?(?:rephrase|repeat)|something else",
);

export const IS_PUZZLED = new RegExp(
  `^\\W{0,6}(?:what|huh|eh|sorry|pardon|excuse me) ?\\?|\\b(?:what do you mean|what are you (?:talking about|saying)|i do${NOT} (?:understand|follow|get (?:it|you|that))|i(?:'m| am) (?:confused|lost))\\b`,
  "i",
);

export const IS_SETTLED =
  /^\W{0,6}(?:(?:ok|okay|yes|ah|oh),? )?(?:thanks|thank you|perfect|great|exactly|got it)\b|\b(?:(?:that|it) (?:works|worked|fixed it|did it)|works now|that'?s (?:it|right|better|correct))\b/i;

export const CHANGES_SUBJECT = anyOf(
  "(?:new|different|another|unrelated|separate|side) (?:topic|subject|question|task|note|matter)|unrelated|off[- ]topic",
  "(?:chang|switch)(?:e|ing)? (?:of |the )?(?:subjects?|topics?|gears|plans?)|let'?s (?:move on|talk about|switch)|moving on",
  "(?:forget|never ?mind|enough|done) (?:about |of |with )?(?:that|it|this|the)|(?:put|set|leave) (?:that|this|it) aside|something (?:else|different)",
);

/** It goes on from the turn before, whatever its own words are. */
export const FOLLOWS_ON =
  /^\W{0,6}(?:(?:ok|okay|great|thanks|good)\W{1,3})?(?:and|also|then|what about|how about|which one|what if|\w{2,12} (?:it|them|those|that one))\b/i;

/** It opens a thread and leaves the one before it open. */
export const BRANCHES = anyOf(
  "meanwhile|in the meantime|in parallel|at the same time|simultaneously|alternatively|while (?:we|you)(?:'re| are) at it",
  "or (?:maybe|perhaps|should (?:we|i)|(?:we|i) could|what if|what about|how about)",
);

export const WANTS_BREVITY = anyOf(
  "(?<=(?:^|[.!?,\\n] |that'?s |(?:that|this|answer|reply|response) (?:is|was) |(?:answers|replies|responses) are )(?:way |much |far |still )?)too long(?! (?:ago|a|for (?:a|the)))",
  "too (?:wordy|verbose|much (?:text|detail|to read))|tl;?dr|walls? of text|fewer words|less (?:verbose|wordy|text|detail)",
  "(?:be|keep (?:it|this|things|them|(?:your |the )?(?:answers?|replies|responses?))|make it) (?:more |much |very |really )?(?:brief|short|concise|succinct|terse)(?:e?r)?",
  "(?:short|brief|concise)(?:er)? (?:answers?|repl(?:y|ies)|responses?|version)|shorter(?=,? please|\\W{0,3}$)|briefly",
  "(?:get|straight) to the point|stop rambling|(?:talk|write) too much|just the (?:answer|gist)",
  `do${NOT} (?:need|want) (?:an essay|a lecture|(?:all )?the details?|a long)`,
);

/** Among those, the ones that are about one text and not about answers to come. */
export const BRIEF_THIS_ONCE = /briefly|tl;?dr|version|make it|^shorter$/i;

export const WANTS_LENGTH = anyOf(
  "in (?:(?:more|full|great|greater) )?(?:detail|depth)|in-depth|at length|more details?|step[- ]by[- ]step|elaborate|expand on",
  "(?:detailed|thorough|comprehensive|exhaustive|lengthy)(?:ly)?|(?:make it|be|much) longer|tell me (?:more|everything)|walk me through",
  "an? (?:long|longer|full|complete) \\w{2,20}|the (?:long|full|whole) (?:version|story|text|explanation|document)",
  "(?:write|draft|compose|prepare|give me|tell me)\\b[^.?!\\n]{0,40}\\b(?:essay|article|report|story|chapter|document|guide|tutorial|post|speech|proposal|manual|letter|spec)",
);

export const WANTS_HEAT = anyOf(
  "in (?:all[- ])?(?:caps|capitals|capital letters|upper ?case)|(?:hype|pump|fire) me up|roast|trash[- ]talk|role-?play",
  "(?:write|act|talk|sound|be|pretend)\\b[^.?!\\n]{0,30}\\b(?:angry|furious|excited|rant|enthusiastic|dramatic)|(?:yell|shout|swear) (?:at|with) me",
);

/** What turns the phrase after it round: "don't be brief", "no need for a detailed answer". */
export const NEGATED = /\b(?:not|never|no|without|stop|don'?t|didn'?t|needn'?t)\b[^.,;!?\n]{0,24}$/i;

export const GREETS = opensWith("hi|hello|hey|hiya|howdy|greetings|good (?:morning|afternoon|evening|day)");
export const SAYS_YES_OR_NO = opensWith(
  "(?:oh,? |well,? )?(?:yes|yeah|yep|yup|no|nope|nah|sure|of course|not really|maybe|ok|okay)",
);
/** It takes note and asks for nothing, as "yes" and "go on" do. */
export const ONLY_NODS =
  /^(?:\W{0,4}(?:ok(?:ay)?|k+|thanks?|thank you|thx|cool|nice|great|fine|right|alright|i see|got it|noted|h+m+|mh?m+|uh[- ]huh|o+h|a+h|wow|lol|haha|interesting|good)\b){1,3}\W{0,6}$/i;

/** At the end of an answer, it makes an "ok" a request. */
export const OFFERS =
  /\?|\b(?:let me know|if you(?:'d| would)? (?:want|like)|say the word|i can (?:also|go on|continue))\b/i;

export const OPEN_QUESTION =
  /(?:^|[.!?,\n] {0,3})(?:(?:so|and|but|ok) )?(?:what|why|how|who|where|when|which)\b/i;
export const CLOSED_QUESTION =
  /(?:^|[.!?,\n] {0,3})(?:(?:so|and|but|ok) )?(?:do|does|did|are|is|was|were|can|could|will|would|have|has|should) (?:you|u|i|we|it|he|she|they|there|that|this)\b/i;

/** The goal follows it. "My goal" is also said in small talk, so it counts only in a request. */
export const SHARED_GOAL =
  /(?:\b(?:our (?:main |only )?(?:goal|aim|objective|task)(?: (?:here|today|now|for today))?|the (?:goal|aim|objective|purpose|task) (?:here|today|for today|of this \w{3,12}))(?: is|:)|(?:^|[.!\n] {0,3})(?:new )?(?:goal|objective):|\b(?:let'?s|please) (?:only )?(?:focus|stay focused|concentrate) (?:only )?on) (?:to )?/i;
export const OWN_GOAL =
  /\b(?:(?:my|the) (?:main |only |new )?(?:goal|aim|objective)(?: (?:here|today|now|for today))?(?: is|:)|(?:keep me|i (?:want|need) to (?:stay|keep)) (?:focused|on track) (?:on|with)) (?:to )?/i;
/** The goal follows it too, but only where the same message asks to be held to it. */
export const WISH =
  /\b(?:(?:i|we) (?:want|need|would like|have) to|(?:i'?m|i am|we'?re|we are) trying to|help me) /i;
export const HOLD_ME_TO_IT = anyOf(
  "(?:let'?s|please) (?:only )?(?:stay|stick|focus) (?:only )?(?:on|to) (?:that|this|topic|track)",
  "(?:let'?s|please) stay focused|keep me (?:focused|on track)",
);
export const ASKS_FOR_HELP =
  /\b(?:help me|(?:can|could|would) you|please|keep me|(?:how|where|what) (?:do|should|can) (?:i|we))\b/i;
