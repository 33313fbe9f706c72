// Prints the weights for engine/edcm/metrics/looseness.ts. It never sees the held-out dialogues.
import { DISSONANCE_TURNS } from "@/engine/edcm/metrics/dissonance";
import { signsOfLooseness } from "@/engine/edcm/metrics/looseness";
import { readTranscript } from "@/engine/edcm/transcript";
import { DBDC3 } from "../shared-data";
import { labelledTurns } from "./data";
import { fitLogistic, outerThirds } from "./statistics";

const labelled = labelledTurns();
if (!labelled) throw new Error(`The fit needs ../shared/data/${DBDC3}.`);

const { fewest, most } = outerThirds(labelled.filter(({ heldOut }) => !heldOut));
const rows = [fewest, most].flatMap((third, label) =>
  third.flatMap(({ turns }) => {
    const signs = signsOfLooseness(readTranscript(turns, []).slice(-DISSONANCE_TURNS));
    return signs ? { signs, features: Object.values(signs), label } : [];
  }),
);
const weights = fitLogistic(rows);
for (const [at, name] of ["OFFSET", ...Object.keys(rows[0]?.signs ?? {})].entries())
  console.log(`${name}: ${Number(weights[at]?.toFixed(1))},`);
