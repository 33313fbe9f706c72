import type { Resolution } from "@/engine/resolver/resolution";
import type { Meaning } from "@/engine/search/meaning";
import type { Surface } from "@/engine/surfaces/surface";
import type { Tool } from "@/engine/tools/tool";
import type { Aside } from "@/engine/turn/ask-aside";
import type { Pay } from "@/engine/turn/charges";
import type { AnswerPart, FilePart } from "@/engine/turn/entry";
import type { NetworkDoor } from "@/lib/network/network-door";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Environment } from "@/lib/runtime/config";
import type { Sandbox } from "@/lib/sandbox/sandbox";

/** What a running tool may use. It is made for one user and one conversation. */
export interface ToolContext {
  signal: AbortSignal;
  user: UserRuntime;
  conversationId: string;
  /** Also the id of the answer. */
  turnId: string;
  /** Unique in the turn, and the same when the call is repeated after a crash. */
  callId: string;
  /** The run of the job that began the turn, if one did. */
  runId?: string;
  /** The chat app that the turn's message came from. */
  surface?: Surface;
  /** The whole answer, also where the caller is one of its sub-agents. */
  answerSoFar(): readonly AnswerPart[];
  env: Environment;
  network: NetworkDoor;
  commandTimeoutMs: number;
  /** What one search costs with a provider that charges. */
  searchMicros: number;
  /** Goes around anything that costs money. */
  pay: Pay;
  /** One call through the model door, charged to this turn. */
  ask(question: Aside): Promise<string>;
  /** Undefined unless the user searches by meaning. */
  meaningOf(query: string): Promise<Meaning | undefined>;
  sandbox(): Promise<Sandbox>;
  /** A tool that will change one file and no other names it, which spares undo a look at all the rest. */
  workspace(onlyFile?: string): Promise<string>;
  /** The files of the conversation's messages and of its project, oldest first. */
  attachments(): Promise<FilePart[]>;
  /** What applies here, as the tool door has just resolved it. */
  resolution: Resolution;
  /** Refuses to let files grow past the user's quota. */
  requireRoom?(bytes: number): Promise<void>;
  /** Every tool that this user has, declared or not. */
  tools: readonly BuiltInTool[];
  /** How well a tool has worked for this user, as a factor on its place in a search. */
  toolWeight(name: string): number;
  /** The whole of an earlier result of this conversation that was shortened or pruned. */
  storedOutput(id: string): Promise<{ text: string; untrusted: boolean; fetched: boolean } | undefined>;
}

export type BuiltInTool = Tool<ToolContext>;

export function defineTool<Input>(tool: Tool<ToolContext, Input>): BuiltInTool {
  return tool;
}
