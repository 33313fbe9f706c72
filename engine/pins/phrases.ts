/** Whole words in any script: `\b` knows only ASCII. */
export const words = (pattern: string) => `(?<![\\p{L}\\p{N}])(?:${pattern})(?![\\p{L}\\p{N}])`;

const SPACED = [
  "from now on(?:wards?)?|from this point (?:on(?:wards?)?|forward)|from here on (?:out|in)|henceforth",
  "for the (?:rest|remainder) of (?:this|the|our) (?:conversation|chat|session|thread)",
  "a partir de (?:ahora|agora)|de ahora en adelante|de aquí en adelante|de agora em diante",
  "daqui (?:em|pra|para a?) ?(?:diante|frente)",
  "[àa] partir de maintenant|dorénavant|désormais",
  "ab (?:jetzt|sofort)|von (?:nun|jetzt) an",
  "d['’]ora in (?:poi|avanti)|da (?:ora|adesso) in poi",
  "vanaf nu|voortaan|od teraz|bundan (?:sonra|böyle)",
  "с этого момента|отныне|впредь|відтепер|من الآن فصاعد(?:ًا|اً|ا)|अब से",
].join("|");

const UNSPACED =
  "从现在(?:开始|起)|從現在(?:開始|起)|从今以后|從今以後|今後は|これからは|以降は|지금부터|이제부터|앞으로는";

/** These set a rule wherever they stand in a sentence. */
export const PLAIN_PHRASE = new RegExp(`${words(SPACED)}|${UNSPACED}`, "iu");

/** These have a literal sense too, so they count only at either end of a sentence. */
export const LOOSE_PHRASE = new RegExp(words("going forwards?|moving forward|from here on"), "iu");

/** What follows it is the rule. */
export const PIN_REQUEST = /(?:please,? )?(?:pin (?:this|the following)(?: rules?)?|pin these rules)\s*:/iu;
