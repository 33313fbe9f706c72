import { canonicalJson, type Sha256 } from "@/engine/audit/chain";
import { isAfterwards, type Step } from "./timeline";

/** What no other event of a turn records. Digests on stored chains rest on this list, so it never changes. */
const TRACED = [
  ...["kind", "depth", "durationMs", "costMicros", "estimated", "state", "text"],
  ...["guidance", "slot", "model", "gaveWay", "wordsOnly", "retries", "usage", "prompt", "cause"],
  ...["hookId", "point", "action", "callId", "summary", "level", "code"],
];

/** The digest with which a turn's last event fixes its times, prompt sizes, guidance and notices. */
export function traceOf(steps: readonly Step[], origin: number, sha256: Sha256): string {
  const traced = steps
    .filter((step) => !isAfterwards(step))
    .map((step: Step & Record<string, unknown>) => [
      step.offsetMs === null ? null : origin + step.offsetMs,
      ...TRACED.map((key) => step[key]),
      ...("facts" in step ? [step.facts] : []),
    ]);
  // By way of JSON, since that is how the steps will have been stored by the time that they are checked.
  return sha256(canonicalJson(JSON.parse(JSON.stringify(traced))));
}
