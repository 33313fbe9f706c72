import { canonicalJson } from "@/engine/audit/chain";
import { type AnswerPart, isRoundPart, isSettled, isToolPart, type ToolPart } from "@/engine/turn/entry";

const REPEATS_ALLOWED = 2;
const LONGEST_CYCLE = 8;
const SAME_FAILURES_ALLOWED = 5;
const IDLE_ROUNDS_ALLOWED = 5;

/** Durations and times of day, in which two runs that went the same way still differ. */
const TIMINGS =
  /\b\d{1,9}(?:\.\d{1,9})? ?(?:[mµn]?s|sec|seconds)\b|\d\d:\d\d:\d\d(?:\.\d{1,9})?|(?<=duration_ms:? )[\d.]+/g;

const requestOf = ({ name, input, malformed }: ToolPart) => canonicalJson([name, input, malformed ?? null]);

/** A call that has not ended has a result like no other. */
function resultOf(call: ToolPart): string {
  if (!isSettled(call)) return call.callId;
  return `${call.state} ${call.output?.replaceAll(`"${call.callId}"`, "").replace(TIMINGS, "")}`;
}

const allAlike = (calls: readonly ToolPart[]) => new Set(calls.map(resultOf)).size === 1;

type Detector = (call: ToolPart, calls: readonly ToolPart[], parts: readonly AnswerPart[]) => boolean;

/** Counts back only through calls that changed nothing: running a test again after an edit is progress. */
const repeats: Detector = (call, calls) => {
  const request = requestOf(call);
  let count = 0;
  for (const other of calls.toReversed()) {
    if (requestOf(other) === request) count += 1;
    else if (other.wrote) break;
  }
  return count >= REPEATS_ALLOWED;
};

/** The same steps have had the same results twice over, and this call would begin them again. */
const cycles: Detector = (call, calls) => {
  const recent = calls.slice(-2 * LONGEST_CYCLE);
  const steps = recent.map((each) => requestOf(each) + resultOf(each));
  return recent.some((first, at) => {
    const length = recent.length - at;
    if (length < 2 || at < length || requestOf(first) !== requestOf(call)) return false;
    return steps.slice(at).every((step, index) => step === steps[at - length + index]);
  });
};

/** Whatever was changed in between, the failure has not. One that reads differently is progress. */
const failsAlike: Detector = (call, calls) => {
  const request = requestOf(call);
  const tries = calls.filter((other) => requestOf(other) === request).slice(-SAME_FAILURES_ALLOWED);
  return tries.length === SAME_FAILURES_ALLOWED && tries[0]?.state === "failed" && allAlike(tries);
};

/** Goes by rounds, since calls that were made together could not learn from one another. */
const learnsNothing: Detector = (call, _calls, parts) => {
  const starts = parts.flatMap((part, at) => (isRoundPart(part) && part.state !== "interrupted" ? at : []));
  if (starts.length <= IDLE_ROUNDS_ALLOWED) return false;
  const tries = parts.slice(starts.at(-IDLE_ROUNDS_ALLOWED - 1), starts.at(-1)).filter(isToolPart);
  const idle = ({ name, wrote, state }: ToolPart) => name === call.name && !(wrote && state === "done");
  return tries.every(idle) && allAlike(tries);
};

/** `seen` is for the model, and `did` for the user. */
const LOOPS: { detect: Detector; seen: string; did: string }[] = [
  { detect: repeats, seen: "This same call has been made twice already.", did: "kept making the same call" },
  {
    detect: cycles,
    seen: "These same steps have been taken twice already, with the same results.",
    did: "was going in circles",
  },
  {
    detect: failsAlike,
    seen: `This call has failed in the same way ${SAME_FAILURES_ALLOWED} times, whatever was changed in between.`,
    did: "kept meeting the same failure",
  },
  {
    detect: learnsNothing,
    seen: `This tool has given the same result for ${IDLE_ROUNDS_ALLOWED} rounds in a row.`,
    did: "kept getting the same result",
  },
];

const refusal = (seen: string) => `${seen} Say what you found, and what is in the way.`;

/** What the model is told if this call would only go round again. `earlier` is the answer up to the call. */
export function findLoop(call: ToolPart, earlier: readonly AnswerPart[]): string | undefined {
  const calls = earlier.filter(isToolPart);
  const loop = LOOPS.find(({ detect }) => detect(call, calls, earlier));
  return loop && refusal(loop.seen);
}

/** What the user is told, once a call of this answer has been refused as a loop. */
export function loopNotice(parts: readonly AnswerPart[]): string | undefined {
  const refusals = parts.flatMap((part) => (isToolPart(part) && part.refusedBy ? part.output : []));
  const loop = LOOPS.find(({ seen }) => refusals.includes(refusal(seen)));
  return loop && `The agent ${loop.did}, so it was told to answer in words.`;
}
