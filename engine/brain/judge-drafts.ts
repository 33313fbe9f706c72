import type { MetricValues } from "@/engine/edcm/metric";
import { compareOperators } from "@/engine/edcm/operators";
import { operatorsIn } from "@/engine/edcm/operators-in";
import { watchAfter } from "@/engine/edcm/watch";
import { rounded } from "@/engine/numbers";
import type { TurnView } from "@/engine/turn/draft-round";
import type { AnswerEntry } from "@/engine/turn/entry";
import type { Verdict } from "./parts";

/** The EDCM metrics that the conversation would have, had this draft been the answer. */
export function scoreDraft(
  turn: Pick<TurnView<unknown>, "id" | "history" | "brief" | "settings">,
  text: string,
): MetricValues | undefined {
  const draft: AnswerEntry = {
    id: turn.id,
    role: "assistant",
    parts: [{ type: "text", text }],
    outcome: null,
  };
  return watchAfter({ ...turn, history: [...turn.history, draft] }, { before: {} }).after;
}

/** Goes by the two drafts that are furthest apart. Undefined for fewer than two. */
export function compareDrafts(
  drafts: readonly { name: string; text: string }[],
  request: string,
): Verdict | undefined {
  const user = operatorsIn(request);
  const read = drafts.map(({ name, text }) => ({ name, vector: operatorsIn(text) }));
  const verdicts = read.flatMap((a, at) =>
    read.slice(at + 1).map((b): Verdict => {
      const between: Verdict["between"] = [a.name, b.name];
      // What cannot be measured may differ, so the differences are to be named.
      if (!a.vector || !b.vector) return { decision: "softfork", delta: null, between };
      const { delta, decision, contested, alignRisk } = compareOperators(a.vector, b.vector, user);
      return { decision, delta: rounded(delta), between, contested, alignRisk: user && alignRisk };
    }),
  );
  const rank = ({ decision, delta }: Verdict) =>
    ["merge", "softfork", "fork"].indexOf(decision) + (delta ?? 0);
  return verdicts.sort((a, b) => rank(b) - rank(a))[0];
}
