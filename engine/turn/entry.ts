import type { SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { BrainPart, StagePart, VerdictPart } from "@/engine/brain/parts";
import type { EditorPart } from "@/engine/code/editor";
import type { Permission } from "@/engine/connections/connection";
import type { PromptSizes } from "@/engine/context/prompt-sizes";
import type { GuidancePart } from "@/engine/guidance/guidance";
import type { HookPoint } from "@/engine/hooks/hook";
import type { HubPart } from "@/engine/hub/hub-part";
import type { ImportedPart } from "@/engine/import/import-view";
import type { CallCause, Metered } from "@/engine/model/usage";
import type { CheckPart } from "@/engine/psi/check-part";
import type { ApprovalRequest, Notice, TurnOutcome } from "./chat-message";

/** In milliseconds since 1970. */
export interface Timed {
  startedAt?: number;
  endedAt?: number;
}

/** Opens one model call. It is `open` until the call has ended and been metered. */
export interface RoundPart extends Timed {
  type: "round";
  slot: string;
  provider: string;
  model: string;
  /** `too-long` ran into the output limit; `interrupted` gave way to another round, as after a crash. */
  state: "open" | "done" | "too-long" | "stopped" | "failed" | "interrupted";
  /** The model was told to answer in words, as the turn had no tool rounds left. */
  wordsOnly?: boolean;
  /** Its prompt declared a tool whose description is outside content. */
  untrusted?: boolean;
  /** Of all its attempts. */
  metered?: Metered;
  /** Why each attempt before the last failed. */
  retries?: string[];
  /** Why it gave way: its slot failed and the next was tried, or its prompt was too long for the provider. */
  gaveWay?: "fallback" | "overflow";
  context?: RoundContext;
}

/** How a round's prompt was fitted to the model, in tokens. */
interface RoundContext {
  window: number;
  /** a0p's estimate of the prompt. */
  estimate: number;
  /** What the estimate is made of. Older rounds lack it. */
  sizes?: PromptSizes;
  pruned: number;
  /** The largest estimate that later prompts may have, since the provider refused a larger one. */
  ceiling?: number;
  /** The same for this turn alone, since a picture or a PDF in the refused prompt may have been the cause. */
  turnCeiling?: number;
}

/** A cost outside any round: a summary, a paid tool, or a call that was lost in a crash. */
interface ChargePart extends Timed {
  type: "charge";
  cause: CallCause;
  /** The model, or the paid service. */
  model?: string;
  metered: Metered;
}

export interface ProsePart {
  type: "text" | "reasoning";
  text: string;
  /** Signatures and the like, which the provider wants back unchanged. */
  providerMetadata?: SharedV3ProviderMetadata;
  /** Reasoning behind words that a hook took back. Its provider may need it again, but no client is shown it. */
  withheld?: boolean;
}

/** A sub-agent's own answer, which lives inside the call that started it, or a stage's. */
export interface AgentAnswer {
  parts: AnswerPart[];
  /** Absent until it has ended. */
  outcome?: TurnOutcome;
}

/** A call moves down this list, and ends in `done`, `failed` or `denied`. */
type ToolState = "drafting" | "proposed" | "awaiting" | "started" | "done" | "failed" | "denied";

export interface ToolPart extends Timed {
  type: "tool";
  callId: string;
  name: string;
  input: unknown;
  /** Why the arguments could not be read. `input` is then empty. */
  malformed?: string;
  /** A key or token was taken out of `input`, so the call must not run. */
  heldSecret?: boolean;
  summary: string;
  state: ToolState;
  /** What the model is told. */
  output?: string;
  /** Goes with `output` until the turn ends. */
  picture?: FilePart;
  /** Goes to the chat app with the answer. */
  sends?: FilePart;
  /** An estimate of what shaping took out of `output`. */
  savedTokens?: number;
  /** It ran, and may have changed the workspace or the engine. */
  wrote?: boolean;
  /** Nothing was wrong with it: the turn ended or changed course before it ran. */
  skipped?: boolean;
  /** Stop ended it while it ran. */
  stopped?: boolean;
  /** The sentinel that refused the call. */
  refusedBy?: string;
  /** The output holds outside content. */
  untrusted?: boolean;
  /** That is the user's mail or Drive. */
  confidential?: boolean;
  /** It could not run, for want of this permission. */
  connect?: Permission;
  /** The output is a page or a search result as it came. */
  fetched?: boolean;
  /** Tools that are declared to the model from the next round on. */
  reveals?: string[];
  approval?: ApprovalRequest & { approved?: boolean };
  /** Ids of the hooks that have let it through, and are not asked again. */
  passedHooks?: string[];
  agent?: AgentAnswer;
  providerMetadata?: SharedV3ProviderMetadata;
}

interface SourcePart {
  type: "source";
  url: string;
  title?: string;
}

interface NoticePart extends Notice {
  type: "notice";
}

/** What a hook said before the turn or before a round. The user's own entries are never changed. */
export interface HookPart extends Timed {
  type: "hook";
  hookId: string;
  point: Extract<HookPoint, "before_turn" | "before_generate">;
  /** The round that it came before, from 1. */
  round: number;
  action: "allow" | "amend" | "block" | "fail";
  /** What the model reads in place of the user's words. */
  message?: string;
  /** What the model reads after them. */
  context?: string;
}

export type AnswerPart =
  | RoundPart
  | ProsePart
  | ToolPart
  | SourcePart
  | NoticePart
  | HookPart
  | ChargePart
  | GuidancePart
  | ImportedPart
  | HubPart
  | CheckPart
  | BrainPart
  | StagePart
  | VerdictPart;

export interface FilePart {
  type: "file";
  attachmentId: string;
  filename: string;
  mediaType: string;
  size: number;
  /** Its copy in the workspace. */
  path: string;
}

/** What others said before a message in a chat app, or what it replies to. It is outside content, and never the user's words. */
export interface QuotePart {
  type: "quote";
  text: string;
}

/** `untrusted`: a job wrote it around outside content, such as what a webhook was sent. `printed`: around a command's output. */
export type UserPart =
  { type: "text"; text: string; untrusted?: boolean; printed?: boolean } | FilePart | EditorPart | QuotePart;

interface Spoken {
  id: string;
  /** Who said it, if an imported file named them. */
  name?: string | null;
}

export interface UserEntry extends Spoken {
  role: "user";
  parts: UserPart[];
}

export interface AnswerEntry extends Spoken {
  role: "assistant";
  parts: AnswerPart[];
  /** Null until its turn has ended. */
  outcome: TurnOutcome | null;
}

/** One node of a conversation's tree, as it is stored. */
export type Entry = UserEntry | AnswerEntry;

/** Stands in prompts for an answer and all before it. It hangs off that answer in the tree, for every branch through it. */
export interface Summary {
  throughId: string;
  text: string;
  /** Some of what it covers was outside content. */
  untrusted: boolean;
}

export const isToolPart = (part: AnswerPart): part is ToolPart => part.type === "tool";
export const isRoundPart = (part: AnswerPart): part is RoundPart => part.type === "round";

export function isSettled(call: ToolPart): boolean {
  return call.state === "done" || call.state === "failed" || call.state === "denied";
}

/** It has an answer of its own inside it. */
export const holdsAnswer = (
  part: AnswerPart | undefined,
): part is (ToolPart | StagePart) & { agent: AgentAnswer } =>
  (part?.type === "tool" || part?.type === "stage") && part.agent !== undefined;

/** The parts, each followed by those of its sub-agent or stage, to any depth. */
export function withAgentParts(parts: readonly AnswerPart[]): AnswerPart[] {
  return parts.flatMap((part) => (holdsAnswer(part) ? [part, ...withAgentParts(part.agent.parts)] : [part]));
}

/** An answer's calls and its sub-agents'. */
export const allCallsOf = (parts: readonly AnswerPart[]) => withAgentParts(parts).filter(isToolPart);

/** A round that was made again counts once. */
export function countRounds(parts: readonly AnswerPart[]): number {
  return parts.filter((part) => isRoundPart(part) && part.state !== "interrupted").length;
}

export function lastRoundOf(parts: readonly AnswerPart[]): AnswerPart[] {
  return parts.slice(Math.max(0, parts.findLastIndex(isRoundPart)));
}

export function textOf(parts: readonly (UserPart | AnswerPart)[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n\n");
}

export function filesOf(entries: readonly Entry[]): FilePart[] {
  const files: FilePart[] = [];
  for (const { parts } of entries) for (const part of parts) if (part.type === "file") files.push(part);
  return files;
}

export function toolCallsOf(entries: readonly Entry[]): ToolPart[] {
  // This runs over the whole history in every round, where `flatMap` is several times slower.
  const calls: ToolPart[] = [];
  for (const { parts } of entries) for (const part of parts) if (part.type === "tool") calls.push(part);
  return calls;
}
