import { formatUsd } from "@/components/spend/format";
import type { HubCall, HubEstimate, HubRun } from "@/engine/hub/views";
import { counted } from "@/engine/text/counted";

const usd = (micros: number) => formatUsd(micros / 1e6);

export function describeEstimate({
  calls,
  likelyMicros,
  longestMicros,
  unpriced,
  leftMicros,
}: HubEstimate): string {
  const cost = `about ${usd(likelyMicros)}, or ${usd(longestMicros)} if every answer runs to its limit`;
  const isAllUnknown = unpriced.length > 0 && longestMicros === 0;
  return [
    isAllUnknown ? `${counted(calls, "call")}.` : `${counted(calls, "call")}: ${cost}.`,
    unpriced.length > 0 &&
      `No price is known for slot ${unpriced.join(", ")}, so its tokens count toward your monthly limit.`,
    leftMicros !== null &&
      leftMicros < likelyMicros &&
      `Your spending limit leaves ${usd(leftMicros)}, so it may end early.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const STATUS_WORDS: Record<HubRun["status"], string> = {
  queued: "Waiting to begin",
  running: "Running",
  waiting: "Waiting",
  done: "Finished",
  failed: "Failed",
  cancelled: "Stopped",
};

function headingOf({ lineUp, calls }: HubRun, { role, roundNum }: HubCall): string {
  if (role === "council") return "Verdicts";
  const hasRounds = lineUp.pattern !== "council" && calls.some((call) => call.roundNum > 0);
  const what = { synthesizer: "Synthesis", dm: "Narration", player: "", reaction: "" }[role];
  if (!hasRounds) return what || "Answers";
  return what ? `${what} of round ${roundNum + 1}` : `Round ${roundNum + 1}`;
}

/** The calls that stand side by side, under their headings. */
export function rowsOf(run: HubRun): [heading: string, calls: HubCall[]][] {
  const rows = new Map<string, HubCall[]>();
  for (const call of run.calls) {
    const heading = headingOf(run, call);
    rows.set(heading, [...(rows.get(heading) ?? []), call]);
  }
  return [...rows];
}
