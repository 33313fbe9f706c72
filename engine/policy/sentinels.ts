import { canonicalJson } from "@/engine/audit/chain";
import { LIMITS } from "@/engine/limits";
import { psiModeOf } from "@/engine/psi/psi";
import type { Bar } from "@/engine/resolver/bar";
import type { Settings } from "@/engine/settings/registry";
import type { Redactor } from "@/engine/text/redact";
import type { ToolEffect, ToolReach } from "@/engine/tools/tool";
import type { AnswerPart, Entry, ToolPart } from "@/engine/turn/entry";
import { holdsOnBackground } from "./background";
import { guardConfidential } from "./confidential";
import { chosenDestinations } from "./destinations";
import { findLoop } from "./loop-guard";
import { wasUrlSeen } from "./seen-urls";

export interface Rule {
  id: string;
  tool: string;
  target: string;
}

/** What the user was shown, and what they said. */
export interface Decision {
  id: string;
  tool: string;
  input: unknown;
  status: "pending" | "approved" | "denied" | "withdrawn";
}

/** The energies of Ψ and Ω, and S8's risk score. */
export interface EngineReading {
  psi: readonly number[];
  omega: readonly number[];
  risk: number;
}

/** Everything that the sentinels know besides the call. */
export interface Situation {
  role: "owner" | "member";
  halted: boolean;
  /** The conversation has read outside content. */
  marked: boolean;
  /** Some of that was the user's mail or Drive. */
  confidential?: boolean;
  settings: Settings;
  /** Read only for calls that change the engine, and for background work. */
  engine?: EngineReading;
  /** What the resolver says of a call, by the bindings as they are now. */
  bar?: Bar;
  rules: readonly Rule[];
  decisions: readonly Decision[];
  /** The conversation so far, ending with the answer in progress. */
  entries: readonly Entry[];
  redact: Redactor;
}

export interface Proposal {
  call: ToolPart;
  effect: ToolEffect;
  ownerOnly: boolean;
  reach: ToolReach;
  /** The part of a0p that its tool belongs to is turned off. */
  off?: boolean;
  /** Why it is not permitted where the turn is held. */
  barred?: string;
  /** It starts background work. */
  background?: boolean;
  /** For a sub-agent's call: the call that started the sub-agent. */
  within?: ToolPart;
  /** Why its tool says that the user must agree. */
  needsConsent?: string;
  /** The answer's parts before this call, and how many calls of the same round are among them. */
  earlier: readonly AnswerPart[];
  placeInRound: number;
}

/** A reason to ask the user. A rule for `target` settles it; without a target, only an answer does. */
export interface Concern {
  reason: string;
  target?: string;
}

type Finding = { refuse: string } | { concerns: Concern[] } | { ask: Concern[] } | undefined;

type Check = (proposal: Proposal, situation: Situation, concerns: readonly Concern[]) => Finding;

const identity: Check = ({ ownerOnly }, { role }) =>
  ownerOnly && role !== "owner" ? { refuse: "Only the owner may use this tool." } : undefined;

const context: Check = ({ call }, { redact }) => {
  const text = JSON.stringify(call.input);
  return redact(text) === text && !call.heldSecret
    ? undefined
    : { refuse: "The arguments hold one of a0p's keys or tokens." };
};

const policy: Check = ({ reach, off, barred }, { halted }) => {
  if (halted) return { refuse: "The emergency stop is on." };
  if (barred) return { refuse: barred };
  if (off) return { refuse: "The user has turned this tool's part of a0p off, under Console → System." };
  const url = reach.url === undefined ? undefined : URL.parse(reach.url);
  if (url === null || (url && !/^https?:$/.test(url.protocol))) {
    return { refuse: "Only a whole web address, such as https://example.com/page, can be fetched." };
  }
  return url?.username || url?.password
    ? { refuse: "An address may not carry a user name or password." }
    : undefined;
};

const bounds: Check = (proposal) => {
  if (proposal.placeInRound >= LIMITS.toolCallsPerRound) {
    return {
      refuse: `A round may hold at most ${LIMITS.toolCallsPerRound} calls. Make this one in the next.`,
    };
  }
  const loop = findLoop(proposal.call, proposal.earlier);
  return loop ? { refuse: loop } : undefined;
};

function madeUpAddress({ reach }: Proposal, { marked, entries }: Situation): Concern[] {
  if (!marked || reach.url === undefined || wasUrlSeen(reach.url, entries)) return [];
  const reason =
    "This conversation has read outside content, and this address is neither in your words nor in a page " +
    "already read, so it could carry your data out.";
  return [{ reason, target: URL.parse(reach.url)?.host }];
}

const risk: Check = (proposal, situation) => {
  const reasons = [proposal.needsConsent ?? [], holdsOnBackground(proposal, situation)].flat();
  const { destinations } = proposal.reach;
  const chosen = destinations && situation.marked ? chosenDestinations(destinations, situation.entries) : [];
  const guarded = situation.confidential ? guardConfidential(proposal, situation.entries) : [];
  const asking = reasons.map((reason) => ({ reason }));
  return { concerns: [...madeUpAddress(proposal, situation), ...chosen, ...asking, ...guarded] };
};

const memory: Check = ({ effect }, { settings }) => {
  const writes = effect === "write" ? settings.workspaceWrites : "allow";
  if (writes === "never")
    return { refuse: "The user has turned off changes to the workspace, under Account → Agent settings." };
  if (effect !== "read" && psiModeOf(settings) === "guarded")
    return { concerns: [{ reason: "The agent is in guarded mode, and asks before every change." }] };
  return writes === "ask"
    ? { concerns: [{ reason: "You chose to be asked before each change to your workspace." }] }
    : undefined;
};

const decisionOn = (call: ToolPart, { decisions }: Situation) =>
  decisions.find(({ id }) => id === call.approval?.id);

function outwardConcerns({ hosts = [], service }: ToolReach): Concern[] {
  const reason = "It asks to reach the network, where it could send anything in your workspace.";
  return [...hosts.map((target) => ({ reason, target })), ...[service ?? []].flat()];
}

const approval: Check = ({ call, reach }, situation, concerns) => {
  if (decisionOn(call, situation)?.status === "approved") return undefined;
  const open = [...concerns, ...outwardConcerns(reach)].filter(
    ({ target }) => !situation.rules.some((rule) => rule.tool === call.name && rule.target === target),
  );
  return open.length > 0 ? { ask: open } : undefined;
};

const provenance: Check = ({ call }, situation) => {
  const shown = decisionOn(call, situation);
  const differs =
    shown && (shown.tool !== call.name || canonicalJson(shown.input) !== canonicalJson(call.input));
  return differs ? { refuse: "This is not the call that the user approved." } : undefined;
};

/** In the order in which they run. S9 comes last and is the door itself: no call runs until it is on the chain. */
const SENTINELS: readonly (readonly [id: string, check: Check])[] = [
  ["S6", identity],
  ["S5", context],
  ["S2", policy],
  ["S3", bounds],
  ["S8", risk],
  ["S7", memory],
  ["S4", approval],
  ["S1", provenance],
];

export type Verdict = { passed: string[] } /** `rules` are the ids of those that spared a question. */ & (
  | { verdict: "run"; rules: string[] }
  | { verdict: "ask"; concerns: Concern[] }
  | { verdict: "refuse"; by: string; why: string }
);

export function consultSentinels(proposal: Proposal, situation: Situation): Verdict {
  const passed: string[] = [];
  const concerns: Concern[] = [];
  for (const [id, check] of SENTINELS) {
    const finding = check(proposal, situation, concerns);
    if (finding && "refuse" in finding) return { verdict: "refuse", by: id, why: finding.refuse, passed };
    if (finding && "ask" in finding) return { verdict: "ask", concerns: finding.ask, passed };
    concerns.push(...(finding?.concerns ?? []));
    passed.push(id);
  }
  const targets = [...concerns, ...outwardConcerns(proposal.reach)].map(({ target }) => target);
  const rules = situation.rules.filter(
    ({ tool, target }) => tool === proposal.call.name && targets.includes(target),
  );
  return { verdict: "run", passed, rules: rules.map(({ id }) => id) };
}
