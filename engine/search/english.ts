const words = (list: string) => list.trim().split(/\s+/);

/** They stand in most sentences, so they say nothing of what one is about. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  words(`
    a about above after again against all also am an and any are aren as at be because been before being below between
    both but by can cannot could couldn d did didn do does doesn doing don done down during each few for from further
    had hadn has hasn have haven having he her here hers herself him himself his how i if in into is isn it its itself
    just ll m me might more most must my myself no nor not now of off on once only or other our ours ourselves out over
    own re s same shall she should shouldn so some such t than that the their theirs them themselves then there these
    they this those through to too under until up ve very was wasn we were weren what when where which while who whom
    whose why will with would wouldn you your yours yourself yourselves
    hi hey hello oh ok okay please thanks thank wow yeah yep yes`),
);

/** Forms that no stemmer can take back to their word. Those that are also another common word are left out. */
const FORMS = `
  became:become began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build came:come
  caught:catch children:child chose:choose chosen:choose drank:drink drawn:draw drew:draw driven:drive drove:drive
  ate:eat eaten:eat fallen:fall fed:feed feet:foot fell:fall felt:feel flew:fly flown:fly forgot:forget
  forgotten:forget fought:fight found:find gave:give given:give gone:go goes:go got:get gotten:get grew:grow
  grown:grow heard:hear held:hold hid:hide hidden:hide kept:keep knew:know known:know learnt:learn lent:lend
  lost:lose made:make meant:mean men:man met:meet mice:mouse paid:pay people:person ran:run ridden:ride rode:ride
  said:say sang:sing sat:sit saw:see seen:see sent:send shot:shoot slept:sleep sold:sell spent:spend spoke:speak
  spoken:speak stole:steal stolen:steal stood:stand sung:sing swam:swim taken:take taught:teach teeth:tooth
  thought:think threw:throw thrown:throw told:tell took:take understood:understand went:go woke:wake women:woman
  won:win wore:wear worn:wear written:write wrote:write`;

export const IRREGULAR: ReadonlyMap<string, string> = new Map(
  words(FORMS).map((pair) => pair.split(":") as [string, string]),
);

/** Requests are made of these whatever they are about. They count in a search, but are no reason to recall a message. */
export const EVERYDAY_WORDS = `
  add answer anything ask bad best better bit change check come continue cool day easy else even everything explain
  find fine first fix get give go good great help idea keep know last let like little long longer look lot make many
  maybe much need never new next nice one put question really remember right run say see short shorter show something
  sorry sound start still stop sure take tell thing think time today try use want way well write wrong`;
