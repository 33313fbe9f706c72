import { foundTools } from "@/engine/tools/declare-tools";
import { meteredOf } from "@/engine/turn/answer-metadata";
import { allCallsOf, isRoundPart, type ToolPart, withAgentParts } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";

export const CORES = ["LLM and tools", "Ψ", "Ω"] as const;

/** An answer is costly at this many times the user's usual one, and never under five cents. */
const COSTLY = { times: 4, leastUsd: 0.05 };

function factsOf({ parts, outcome }: FinishedTurn, usualUsd: number) {
  const [all, calls] = [withAgentParts(parts), allCallsOf(parts)];
  const { usage, costMicros } = meteredOf(parts);
  const usd = (costMicros ?? 0) / 1e6;
  return {
    outcome,
    usd,
    costly: usd > Math.max(COSTLY.times * usualUsd, COSTLY.leastUsd),
    tokens: usage.input + usage.output,
    rounds: all.filter(isRoundPart).length,
    notices: all.filter(({ type }) => type === "notice").length,
    calls: (matches: (call: ToolPart) => unknown) => calls.filter(matches).length,
  };
}

interface Signal {
  prime: number;
  name: string;
  /** The one of `CORES` that writes it. */
  core: 0 | 1 | 2;
  /** So much in a few minutes is ordinary for anybody. */
  floor: number;
  /** A burst of it is a rhythm break. */
  watched?: true;
  count(turn: ReturnType<typeof factsOf>): number;
}

const failed = ({ state, refusedBy, skipped, stopped }: ToolPart) =>
  state === "failed" && !refusedBy && !skipped && !stopped;

/** What each of the 17 seeds follows. Sheer volume is not watched: many quick, cheap answers are a busy day. */
export const SIGNALS: readonly Signal[] = [
  { prime: 2, name: "Answers", core: 0, floor: 15, count: () => 1 },
  { prime: 3, name: "Model calls", core: 0, floor: 50, count: ({ rounds }) => rounds },
  { prime: 5, name: "Tokens", core: 0, floor: 500_000, count: ({ tokens }) => tokens },
  { prime: 7, name: "Spending", core: 0, floor: 1, count: ({ usd }) => usd },
  {
    prime: 11,
    name: "Costly answers",
    core: 0,
    floor: 1,
    watched: true,
    count: (t) => (t.costly ? t.usd : 0),
  },
  { prime: 13, name: "Tool calls", core: 0, floor: 60, count: ({ calls }) => calls(() => true) },
  { prime: 17, name: "Failed calls", core: 0, floor: 20, watched: true, count: ({ calls }) => calls(failed) },
  {
    prime: 19,
    name: "Failed answers",
    core: 0,
    floor: 6,
    watched: true,
    count: (t) => +(t.outcome === "failed"),
  },
  {
    prime: 23,
    name: "Cleared calls",
    core: 1,
    floor: 60,
    count: ({ calls }) => calls((call) => call.startedAt),
  },
  {
    prime: 29,
    name: "Refusals",
    core: 1,
    floor: 8,
    watched: true,
    count: ({ calls }) => calls(({ refusedBy, state }) => refusedBy || state === "denied"),
  },
  { prime: 31, name: "Approvals", core: 1, floor: 12, count: ({ calls }) => calls((call) => call.approval) },
  { prime: 37, name: "Notices (hmmm)", core: 1, floor: 15, count: ({ notices }) => notices },
  { prime: 41, name: "Stopped answers", core: 1, floor: 6, count: ({ outcome }) => +(outcome === "stopped") },
  { prime: 43, name: "Sub-agents", core: 2, floor: 15, count: ({ calls }) => calls((call) => call.agent) },
  { prime: 47, name: "Changes", core: 2, floor: 40, count: ({ calls }) => calls((c) => c.wrote && !c.agent) },
  {
    prime: 53,
    name: "Outside reads",
    core: 2,
    floor: 30,
    count: ({ calls }) => calls((call) => call.untrusted),
  },
  { prime: 59, name: "Tools found", core: 2, floor: 12, count: ({ calls }) => calls(foundTools) },
];

/** What an ended turn adds to each seed, and what it cost. `usualUsd` is what this user's answers usually cost. */
export function signalsOf(turn: FinishedTurn, usualUsd: number): { counts: number[]; usd: number } {
  const facts = factsOf(turn, usualUsd);
  return { counts: SIGNALS.map(({ count }) => count(facts)), usd: facts.usd };
}
