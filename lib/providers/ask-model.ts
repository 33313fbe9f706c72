import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { insertModelCall } from "@/db/stores/model-calls";
import { readStanding } from "@/db/stores/standing";
import type { Model } from "@/engine/model/model";
import { callModel, type ModelRequest, type ModelResult } from "@/engine/model/model-door";
import { cleanText } from "@/engine/text/clean-text";
import type { UserRuntime } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";

type Answer = ModelResult & { text: string };

/** One call through the model door outside a turn. `keep` stores what came of it, in the same commit as its cost. */
export async function askModel(
  user: UserRuntime,
  model: Model,
  request: Omit<ModelRequest, "hear">,
  keep?: (change: Change, answer: Answer) => void,
): Promise<Answer> {
  const records: ((change: Change) => void)[] = [];
  let text = "";
  const result = await callModel(
    model,
    {
      ...request,
      hear(part) {
        if (part.type === "text-delta") text += part.delta;
      },
    },
    {
      clock: systemClock,
      newId: randomUUID,
      readStanding: () => readStanding(user),
      recordCall: (call, draft) =>
        records.push((change) => {
          insertModelCall(change, call);
          change.audit(draft);
        }),
    },
  );
  const answer = { ...result, text: cleanText(text) };
  if (answer.outcome === "refused") return answer;
  await user.change((change) => {
    for (const record of records) record(change);
    keep?.(change, answer);
  });
  return answer;
}
