import type { DynamicToolUIPart, ReasoningUIPart, SourceUrlUIPart, TextUIPart, UIMessage } from "ai";
import type { StageView, Verdict } from "@/engine/brain/parts";
import type { Firing } from "@/engine/edcm/record";
import type { ImportedPart } from "@/engine/import/import-view";
import type { PinView } from "@/engine/pins/pins";
import type { RoomView } from "@/engine/resolver/place";
import type { Surface } from "@/engine/surfaces/surface";

export type ConversationStatus = "idle" | "running" | "waiting";

/** `continue`: the round limit or the length limit ended it. `steered`: a newer message took over. */
export type TurnOutcome = "done" | "continue" | "steered" | "stopped" | "failed";

export type Rating = "up" | "down";

/** An hmmm: something that the agent did differently from what was asked, or could not do. */
export interface Notice {
  level: "hmmm" | "error";
  code: string;
  text: string;
}

export interface ApprovalRequest {
  id: string;
  /** Why the agent has to ask, in plain words. */
  reason: string;
  /** What "Always allow" would permit this tool from now on. Empty when it is not on offer. */
  targets: string[];
}

export interface AnswerMetadata {
  slot?: string;
  /** The name of the brain preset that it followed, if any. */
  preset?: string;
  model?: string;
  inputTokens?: number;
  outputTokens?: number;
  /** Whole micro-dollars. Null when the model's price is not known. */
  costMicros?: number | null;
  /** A call ended before the provider reported its usage. */
  estimated?: boolean;
  /** How full the model's window was after the answer's last call. */
  context?: { usedTokens: number; windowTokens: number };
  /**
   * Input tokens that were spared: `shaped` out of tool output, `pruned` from earlier output, or `cached`
   * by the provider and so billed at less.
   */
  savedTokens?: { shaped: number; pruned: number; cached: number };
  /** A call of it may have changed files. `GET /api/chat/{id}/changes/{answerId}` says which. */
  wrote?: boolean;
  /** The EDCM directives that the model was given for this answer, if any. */
  directives?: Firing[];
  /** The names of the skills that it was given or read, if any. */
  skills?: string[];
  /** How many facts, earlier messages and lines of seeds the model was told of, and how many facts it saved. Absent if none. */
  memory?: { recalled: number; saved: number };
  /** Each memory seed's share in the answer, as `{seed0: 0.15, seed4: 0.85}`. Absent if none was injected. */
  attribution?: Record<string, number>;
  /** The chat app in which it was asked for, and to which it goes. */
  surface?: Surface;
  /** Where an imported answer came from. It has no cost, and no steps to show. */
  importedFrom?: ImportedPart["from"];
  /** The hub run that it was taken from, where its steps are. */
  hubRun?: string;
  /** Absent until the turn has ended. */
  outcome?: TurnOutcome;
}

/** Where a message stands in its conversation. A read gives it; a stream does not. */
interface PlaceMetadata {
  /** Who said it, if an imported file named them. */
  name?: string;
  /** The ids of its versions, its own among them, oldest first. Absent if it is the only one. */
  siblings?: string[];
  /** A message that waits for the open turn to end. */
  waiting?: boolean;
  /** a0p wrote it, to tell the agent that a background command has ended. */
  report?: boolean;
  /** The lines that were selected when a message was sent in Code mode. */
  selection?: { path: string; fromLine: number; toLine: number };
  /** The user's thumb on an answer. */
  rating?: Rating;
}

/** What a sub-agent wrote or did, in the shape that its parent's own parts have. */
export type AgentStep =
  TextUIPart | ReasoningUIPart | DynamicToolUIPart | SourceUrlUIPart | { type: "data-notice"; data: Notice };

type ChatData = {
  /** A sub-agent. The part's id is that of the call that started it, and its figures include its own sub-agents'. */
  agent: AnswerMetadata;
  /** One of a sub-agent's steps. A long text streams as several with the same `at`, to be joined. */
  "agent-step": { agent: string; at: number; step: AgentStep };
  /** A stage of a brain preset. Its steps and figures come as a sub-agent's do, under the same id. */
  stage: StageView;
  verdict: Verdict;
  notice: Notice;
  /** On a message from a chat app: what others had said before it. */
  quote: { text: string };
  /** Accompanies a tool part in the state `approval-requested`; the part's id is the approval's. */
  approval: ApprovalRequest & { toolCallId: string };
};

/**
 * A message as routes and pages see it. Tool calls are `dynamic-tool` parts whose `title` is the call
 * in plain words and whose output is text.
 */
export type ChatMessage = UIMessage<AnswerMetadata & PlaceMetadata, ChatData>;

export interface ConversationSummary {
  id: string;
  title: string;
  status: ConversationStatus;
  updatedAt: string;
  projectId: string | null;
  /** Nothing of it is remembered. */
  private: boolean;
  /** The group in which it is held. */
  room?: RoomView;
  /** As `before`, it lists the conversations that come after this one. */
  cursor: string;
}

export interface ConversationView {
  id: string;
  title: string;
  status: ConversationStatus;
  /** The active branch, oldest first. An answer in progress is included as far as it is stored. */
  messages: ChatMessage[];
  /** Earlier messages exist than the ones asked for. */
  hasEarlier: boolean;
  pins: PinView[];
  projectId: string | null;
  /** Nothing of it is remembered. */
  private: boolean;
  /** The group in which it is held. */
  room?: RoomView;
  /** The brain preset that the agent has set for it, which holds where a message names no slot. */
  presetId?: string;
  /** It is in Code mode, on this folder of the workspace. */
  repo?: string;
  /** It was fetched from the web, and cannot be continued. */
  outside?: boolean;
}
