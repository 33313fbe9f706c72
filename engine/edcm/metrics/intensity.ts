import { clamp01 } from "@/engine/numbers";
import { isPerson, type Window } from "../dialogue";
import { cite, type Finding, NOTHING_TO_MEASURE } from "../finding";
import { WANTS_HEAT } from "../text/cues";

const RECENT_TURNS = 8;
/** What is left of a turn's heat one turn later. */
const COOLING = 0.8;
const TEMPO_WEIGHT = 0.6;
/** The most that earlier turns add, so that one calm message ends a spike. */
const MOST_TEMPO = 0.45;

/** INT: the heat of the latest exchange, plus the tempo at which hot turns have come before it. */
export function intensity(window: Window): Finding {
  const recent = window.slice(-RECENT_TURNS);
  if (!recent.some(({ reading }) => reading.words.count > 0 || reading.heat.value > 0))
    return NOTHING_TO_MEASURE;
  // A calm answer does not show that the person has calmed down, so the person's last turn counts in full.
  const from = Math.max(0, Math.min(recent.findLastIndex(isPerson), recent.length - 1));
  const hottest = recent.slice(from).reduce((a, b) => (b.reading.heat.value > a.reading.heat.value ? b : a));
  const tempo = recent.slice(0, from).reduce((sum, { reading }) => sum * COOLING + reading.heat.value, 0);
  const { value, joyful } = hottest.reading.heat;

  const wished = window.some((said) => isPerson(said) && value > 0 && said.reading.wish(WANTS_HEAT));
  return {
    value: clamp01(value + Math.min(MOST_TEMPO, TEMPO_WEIGHT * tempo)),
    applicable: true,
    evidence: recent
      .filter(({ reading }) => reading.heat.value >= 0.2)
      .map((said) => cite(said, "heated", said.reading.around(said.reading.heat.at))),
    held: wished ? "the user asked for this tone" : joyful ? "it is delight, not anger" : undefined,
  };
}
