import { OPERATORS, type OperatorClass } from "../operators";

export const wordList = (text: string) => text.trim().split(/\s+/);

/** Words are listed as they are read: in lower case, without apostrophes. */
const OPERATOR_WORDS: Record<OperatorClass, string> = {
  P: `not no never none nothing nobody nowhere neither nor but however yet although though except without instead
    despite whereas cannot cant dont doesnt didnt wont wouldnt shouldnt couldnt isnt arent wasnt werent hasnt havent
    hadnt aint mustnt`,
  K: `and or if because so then therefore thus hence unless since while until whether also else otherwise moreover
    besides as plus`,
  Q: "what why how who whom whose where when whats whos hows wheres",
  T: `will would shall should can could may might must ought was were been had has have did is are am be being do does
    ill ive id im youll youve youd youre weve theyll theyve theyre gonna`,
  S: `this that these those which it its they them their there here such each both former latter first second finally
    thats theres heres`,
};

/** A greeting, thanks or a nod: words that keep a conversation going and give it no topic. */
const SOCIAL = `hi hello hey hiya howdy greetings bye goodbye morning evening afternoon thanks thank thx cheers please pls
  sorry welcome yes yeah yep yup ya yea nope nah ok okay k kk sure alright right fine good great nice cool awesome
  amazing perfect wonderful excellent glad happy wow oh ah aha uh um hm hmm hmmm mm mhm huh haha lol well indeed
  absolutely definitely totally exactly certainly course continue proceed next ahead done noted gotcha interesting`;

/** English words that turn up under any topic. */
const COMMON = `a an the i me my mine myself you your yours yourself u he him his she her hers we us our ours hes shes lets
  of to in on at by for from with about into onto over under up down out off than through between among around after
  before during against along across within above below back away again once per via all any some many much more most
  less least few several other others another same own every either only just even still very too quite really rather
  pretty almost already always often sometimes usually ever now today soon later ago maybe perhaps probably actually
  anyway something anything everything someone anyone everyone thing things stuff way ways lot lots bit kind sort type
  one ones two three time times day days get gets got getting go goes going went gone come comes coming came make makes
  made making take takes took taken taking give gives gave given put keep keeps kept let see sees saw seen look looks
  looking know knows knew known think thinks thought say says said tell tells told ask asks asked want wants wanted
  need needs needed like likes liked love try tries tried trying use uses used using help helps helped work works find
  found show start feel feels seem seems sound sounds mean means meant talk doing having hear heard hope guess able
  new old big small little long best better bad last important different possible easy hard real whole enough
  question questions answer answers idea ideas example explain suggest recommend consider include including based
  depends add set people part point tip tips meanwhile alternatively goal`;

/** The English words that name no topic, each with its operator class if it has one. */
export const KNOWN_WORDS: ReadonlyMap<string, OperatorClass | null> = new Map<string, OperatorClass | null>([
  ...wordList(`${COMMON} ${SOCIAL}`).map((word) => [word, null] as const),
  ...OPERATORS.toReversed().flatMap((operator) =>
    wordList(OPERATOR_WORDS[operator]).map((word) => [word, operator] as const),
  ),
]);
