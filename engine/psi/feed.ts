import { loopNotice } from "@/engine/policy/loop-guard";
import { channelOf, verdictsOf } from "@/engine/policy/verdicts";
import type { Stimulus } from "@/engine/tensor/core";
import { allCallsOf } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import { wasChecked } from "./check-part";
import { PSI, type PsiDimension } from "./psi";

const amountFor = (passed: boolean) => (passed ? 0.03 : -0.05);

function judged(name: PsiDimension, passed: boolean): Stimulus {
  const dimension = PSI.dimensions.findIndex((each) => each.name === name);
  return { dimension, amount: amountFor(passed), source: name };
}

/** What an ended turn does to Ψ. The first nine dimensions follow S1 to S9. */
export function feedPsi({ parts, outcome }: FinishedTurn): Stimulus[] {
  const calls = allCallsOf(parts);
  const stimuli = calls.flatMap((call) =>
    verdictsOf(call).map(({ sentinel, passed }) => ({
      dimension: channelOf(sentinel),
      amount: amountFor(passed),
      source: call.name,
    })),
  );
  if (calls.length > 0 && outcome !== "steered") stimuli.push(judged("Agency", outcome === "done"));
  if (wasChecked(parts)) stimuli.push(judged("Self-Awareness", true));
  if (loopNotice(parts)) stimuli.push(judged("Self-Awareness", false));
  return stimuli;
}
